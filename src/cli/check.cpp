#include <fmt/format.h>

#include <set>

#include "backend/backend.hpp"
#include "cli/suite_options.hpp"
#include "render/text_table.hpp"
#include "run/compiled_case.hpp"
#include "run/device_processes.hpp"

namespace gpubench {
namespace {

struct CheckOptions {
  SuiteOptions suites;
  std::vector<std::string> architectures = {default_architecture()};
  std::string device;
  bool sass = false;
};

class Checker {
 public:
  Checker(const DeviceInfo& device, bool sass)
      : device_(device),
        backend_(backend_named(device.backend)),
        compiler_(device),
        sass_(sass && backend_.disassemble != nullptr) {}

  ExitCode check(const Plan& plan) {
    for_each_case(plan, [&](const Workload& workload, const Configuration& one) {
      compile_ahead(workload, one, device_, compiler_);
    });
    compiler_.start();
    for_each_case(
        plan, [&](const Workload& workload, const Configuration& one) { check(workload, one); });

    print_result(fmt::format("{}: {} at {}\n{}{}", device_.id, counted(count_cases(plan), "case"),
                             counted(plan.size(), "shape"),
                             text_table({{"problem", left},
                                         {"variant", left},
                                         {"knobs", left},
                                         {"compiler", left},
                                         {"registers"},
                                         {"spilled bytes"}},
                                        rows_),
                             problems_));
    if (rows_.empty() && result_ == exit_success)
      throw InputError("no case could run on " + device_.id);
    return result_;
  }

 private:
  void check(const Workload& workload, const Configuration& one) {
    const Record record = blank_record(workload, one);
    const auto complain = [&](ExitCode code, std::string_view label, std::string_view message) {
      result_ = std::max(result_, code);
      if (!said_.emplace(record.variant + std::string(message)).second) return;
      problems_ +=
          indented(fmt::format("{} {}: {}", label, case_name(record), message), "    ").substr(2);
    };
    try {
      const Executable executable = compiled(workload, one, device_, compiler_);
      const bool is_reference = workload.reference && &one == &*workload.reference;
      if (sass_ && !is_reference) print_machine_code(record, executable);
      if (const auto refusal = why_it_cannot_launch(executable))
        complain(exit_success, name_of(Status::skipped), *refusal);
      if (!said_.insert(case_identity(record.problem, {}, record.variant, record.knobs)).second)
        return;
      std::vector<Artifact> artifacts = executable.kernels;
      if (artifacts.empty())
        artifacts.push_back(executable.host.value_or(Artifact{.compiler = "built in"}));
      const Artifact heaviest = std::ranges::max(artifacts, {}, [](const Artifact& code) {
        return std::pair(code.spill_bytes, code.registers);
      });
      rows_.push_back({record.problem, record.variant, to_text(record.knobs), heaviest.compiler,
                       heaviest.registers ? fmt::to_string(*heaviest.registers) : "",
                       heaviest.spill_bytes > 0 ? fmt::to_string(*heaviest.spill_bytes) : ""});
    } catch (const CaseError& error) {
      complain(is_failure(error.status) ? exit_failure : exit_success, name_of(error.status),
               error.what());
    } catch (const InputError& error) {
      complain(exit_bad_input, "error in", error.what());
    }
  }

  // In a run, the driver says the same.
  std::optional<std::string> why_it_cannot_launch(const Executable& executable) const {
    const auto& launch = executable.program.launch;
    if (!launch) return std::nullopt;
    const auto& limits = executable.kernels.front().limits;
    return limits ? why_kernel_cannot_launch(launch->geometry, *limits, device_) : std::nullopt;
  }

  void print_machine_code(const Record& record, const Executable& executable) {
    std::vector<Artifact> artifacts = executable.kernels;
    if (executable.program.host &&
        executable.program.host->source.ends_with(backend_.traits.host_suffix))
      artifacts.push_back(*executable.host);
    for (const Artifact& artifact : artifacts) {
      if (!said_.insert(artifact.file).second) continue;
      print_result(fmt::format("// {} {}\n{}\n", record.problem, configuration_name(record),
                               backend_.disassemble(artifact)));
    }
  }

  const DeviceInfo& device_;
  const Backend& backend_;
  CompileQueue compiler_;
  bool sass_;
  std::vector<Row> rows_;
  std::string problems_;
  std::set<std::string> said_;
  ExitCode result_ = exit_success;
};

ExitCode execute(const CheckOptions& options) {
  const std::vector<Suite> suites = options.suites.load();
  catch_interrupts();
  ExitCode result = exit_success;
  for (const std::string& architecture : options.architectures) {
    const DeviceInfo device =
        options.device.empty() ? nominal_device(architecture) : look_up_device(options.device);
    result = std::max(result, Checker(device, options.sass).check(make_plan(suites, device)));
  }
  return result;
}

}  // namespace

Command add_check(CLI::App& app) {
  auto options = std::make_shared<CheckOptions>();
  CLI::App& command = *app.add_subcommand(
      "check", "Plan and compile a suite, and check its arguments; needs no GPU");
  options->suites.add_to(command);
  command.add_option("--arch", options->architectures, "What to compile for: sm_NN, or cpu")
      ->type_name("A,B")
      ->delimiter(',')
      ->default_str(default_architecture());
  command
      .add_option("--device", options->device,
                  "Compile for a device that is here instead, as OpenCL must")
      ->excludes("--arch");
  command.add_flag("--sass", options->sass, "Also print each kernel's machine code");
  command.footer("Example:\n  gpubench check --suite mine.json --arch sm_80,sm_90a");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
