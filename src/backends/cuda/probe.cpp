#include "backends/cuda/probe.hpp"

#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "backend/arguments.hpp"
#include "backends/cuda/cubin.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {
namespace {

// As src/backends/cuda/probe.cuh lays it out.
struct ProbedParameter {
  int code;
  int bytes;
  int pointee_code;
  int pointee_bytes;
};

std::optional<ElementType> type_of(int code, int bytes) {
  if (code == 'h') return ElementType::f16;
  if (code == 'b') return ElementType::bf16;
  if (code == '?') return ElementType::u8;
  return enum_named<ElementType>(fmt::format("{:c}{}", code, 8 * bytes));
}

Parameter parameter_of(const ProbedParameter& probed) {
  using Kind = Parameter::Kind;
  if (probed.code == '*')
    return {Kind::pointer, probed.bytes, type_of(probed.pointee_code, probed.pointee_bytes)};
  if (probed.code == 's') return {Kind::structure, probed.bytes, std::nullopt};
  return {probed.code == '?' ? Kind::boolean : Kind::number, probed.bytes,
          type_of(probed.code, probed.bytes)};
}

// As cuda_occupancy.h has it: a warp takes registers by 256, from one of four quarters of 64K.
std::int64_t threads_that_registers_allow(int registers) {
  const std::int64_t units_per_warp = std::max(1, (32 * registers + 255) / 256);
  return 16384 / (256 * units_per_warp) * 4 * 32;
}

// The lines of `ptxas -v` on one kernel. A ready cubin has none.
std::string statistics_of(const std::string& symbol, const std::string& log) {
  const std::size_t start = log.find("Function properties for " + symbol + '\n');
  if (start == std::string::npos) return "";
  return log.substr(start, log.find('\n', log.find(": Used ", start)) - start);
}

void read_resources(const Cubin& cubin, const std::string& log, Artifact& artifact) {
  const std::string statistics = statistics_of(artifact.symbol, log);
  const auto number_of = [&](const std::string& what) -> std::optional<int> {
    std::smatch match;
    if (!std::regex_search(statistics, match, std::regex(R"((\d+) )" + what))) return std::nullopt;
    return std::stoi(match[1]);
  };
  artifact.spill_bytes = number_of("bytes spill stores");
  artifact.registers = number_of("registers");
  const std::int64_t threads = threads_that_registers_allow(artifact.registers.value_or(0));
  artifact.limits = {std::min(threads, cubin.launch_bound(artifact.symbol).value_or(threads)),
                     number_of("bytes smem").value_or(0)};
}

// PTX marks floats, and sometimes pointers; an integer may be either sign, or an address.
void read_ptx_types(std::string_view ptx, Artifact& artifact) {
  const std::string entry = ".entry " + artifact.symbol + '(';
  const std::size_t start = ptx.find(entry);
  if (start == std::string_view::npos) return;
  std::istringstream list(std::string(ptx.substr(start, ptx.find(')', start) - start)));
  std::string declaration;
  for (Parameter& parameter : artifact.parameters) {
    std::getline(list, declaration, ',');
    if (declaration.find(".ptr") != std::string::npos) parameter.kind = Parameter::Kind::pointer;
    if (declaration.find(fmt::format(".f{} ", 8 * parameter.bytes)) != std::string::npos) {
      parameter = parameter_of({'f', parameter.bytes, 0, 0});
    }
  }
}

}  // namespace

std::string probed_unit(const Build& build) {
  if (build.kernel.empty()) return translation_unit(build);
  const std::string probe = fmt::format(R"(#line 1 "the suite's kernel"
extern "C" {{ __device__ auto gpubench_kernel = {}; }}
extern "C" {{ __device__ auto gpubench_signature = gpubench_probe::signature(decltype(gpubench_kernel){{}}); }}
#line 1 "the suite's macros"
)",
                                        build.kernel);
  return include_line(builtin_root() / "src/backends/cuda/probe.cuh") +
         translation_unit(build, probe);
}

Artifact describe_probed(const Build& build, const CompilerOutput& output) {
  Artifact artifact;
  if (build.kernel.empty()) return artifact;
  const Cubin cubin(output.binary);
  artifact.symbol = cubin.function_in("gpubench_kernel");
  if (!contains(cubin.kernels(), artifact.symbol)) {
    throw CaseError(Status::compile_error,
                    build.kernel + " is not a __global__ function; name one that is");
  }
  artifact.variables = cubin.variables();
  const std::string_view signature = cubin.initial_value("gpubench_signature");
  for (int i = 0; i < read_at<int>(signature, 0); ++i) {
    artifact.parameters.push_back(parameter_of(
        read_at<ProbedParameter>(signature, sizeof(int) + i * sizeof(ProbedParameter))));
  }
  read_resources(cubin, output.log, artifact);
  return artifact;
}

Artifact describe_ready(const Build& build, const CompilerOutput& output, std::string_view ptx) {
  const Cubin cubin(output.binary);
  Artifact artifact;
  try {
    artifact.symbol = find_symbol("kernel", build.kernel, cubin.kernels());
  } catch (const InputError& error) {
    throw CaseError(Status::compile_error, build.source + ": " + error.what());
  }
  artifact.variables = cubin.variables();
  for (const int bytes : cubin.parameter_sizes(artifact.symbol)) {
    artifact.parameters.push_back({Parameter::Kind::unknown, bytes, std::nullopt});
  }
  read_ptx_types(ptx, artifact);
  read_resources(cubin, output.log, artifact);
  return artifact;
}

}  // namespace gpubench::cuda
