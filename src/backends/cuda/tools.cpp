#include "backends/cuda/tools.hpp"

#include <fmt/format.h>

#include "backend/artifact.hpp"
#include "backends/cuda/toolkit.hpp"
#include "support/streams.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {
namespace {

// Down to the first error's host backtrace, which is gpubench's own and of no interest.
std::string first_report(const std::string& output) {
  constexpr std::string_view prefix = "========= ";
  std::vector<std::string> kept;
  for (std::string line : split(output, '\n')) {
    if (!line.starts_with(prefix) || line.ends_with("COMPUTE-SANITIZER")) continue;
    line.erase(0, prefix.size());
    if (line.empty() || line.find("host backtrace") != std::string::npos) break;
    kept.push_back(line);
  }
  return join(kept, "\n");
}

// Ours give way to the user's, since ncu refuses an option that is given twice.
Words ncu_options(const Words& theirs, const fs::path& report) {
  const auto is_given = [&](std::string_view option) {
    return std::ranges::any_of(
        theirs, [&](std::string_view word) { return word.substr(0, word.find('=')) == option; });
  };
  if (is_given("-o") || is_given("--export"))
    throw InputError("name the report with --out, before the --");
  Words words = {"--export", report};
  const auto add = [&](const Words& option) {
    if (!is_given(option.front())) words.insert(words.end(), option.begin(), option.end());
  };
  if (!is_given("-f")) add({"--force-overwrite"});  // of our own empty draft
  add({"--target-processes", "all"});
  add({"--profile-from-start", "off"});  // the worker turns it on for one run of each case
  add({"--clock-control", "none"});
  add({"--import-source", "yes"});
  add({"--nvtx"});
  if (!is_given("--set") && !is_given("--section") && !is_given("--metrics")) {
    add({"--set", "detailed", "--section", "SpeedOfLight_RooflineChart"});
  }
  words.insert(words.end(), theirs.begin(), theirs.end());
  return words;
}

}  // namespace

// Without each instruction's encoding, which doubles the length.
std::string disassemble(const Artifact& artifact) {
  Words command = {required_tool("cuobjdump", "cuda-cuobjdump"), "-sass", artifact.file};
  if (!artifact.symbol.empty()) command.insert(command.end(), {"-fun", artifact.symbol});
  std::string text;
  const ProgramResult result = run_program(command, [&](std::string_view line) {
    line = line.substr(0, line.find("/* 0x"));
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!line.empty()) text.append(line) += '\n';
  });
  if (!result.succeeded) throw EnvironmentError("cuobjdump failed: " + result.output);
  return text;
}

fs::path find_sanitizer() { return required_tool("compute-sanitizer", "cuda-sanitizer"); }

std::optional<std::string> sanitize(const Words& program) {
  for (const std::string tool : {"memcheck", "racecheck"}) {
    Words command = {find_sanitizer(),  "--tool=" + tool,        "--error-exitcode=1",
                     "--print-limit=1", "--kernel-name-exclude", "kns=gpubench_"};
    // Libraries probe with calls that fail. Padding keeps a stray read out of the next buffer.
    if (tool == "memcheck")
      command.insert(command.end(), {"--report-api-errors=no", "--padding=65536"});
    command.insert(command.end(), program.begin(), program.end());
    const ProgramResult result = run_program(command);
    throw_if_interrupted();
    if (result.succeeded) continue;
    const std::string report = first_report(result.output);
    if (report.empty() || (report.starts_with("Error:") && !report.starts_with("Error: Race")))
      throw EnvironmentError("compute-sanitizer could not run it:\n" + result.output);
    return fmt::format("{}: {}", tool, report);
  }
  return std::nullopt;
}

std::string profile(const Words& program, const Words& options, const fs::path& report) {
  Words command = {required_tool("ncu", "nsight-compute")};
  std::ranges::move(ncu_options(options, report), std::back_inserter(command));
  command.insert(command.end(), program.begin(), program.end());
  const ProgramResult result = run_program(command, [](std::string_view line) {
    if (line.starts_with("==PROF== Report:")) return;  // it names the draft
    if (line.starts_with("==") || line.starts_with("error")) print_note(line);
  });
  if (result.output.find("ERR_NVGPUCTRPERM") != std::string::npos)
    throw EnvironmentError(std::string(counters_forbidden));
  return result.output;
}

}  // namespace gpubench::cuda
