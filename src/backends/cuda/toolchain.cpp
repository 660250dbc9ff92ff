// NVRTC first, since it is fifteen times sooner; nvcc for files that hold host code.
#include <fmt/format.h>

#include "backend/compiler_driver.hpp"
#include "backends/cuda/nvrtc.hpp"
#include "backends/cuda/presence.hpp"
#include "backends/cuda/probe.hpp"
#include "backends/cuda/toolkit.hpp"
#include "suite/sources.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {
namespace {

bool mentions(std::string_view log, std::string_view words) {
  return log.find(words) != std::string_view::npos;
}

std::string program(const std::string& name, const Build& build) {
  const fs::path found = toolkit_program(name);
  if (fs::exists(found)) return found;
  fail_for_lack_of_compiler(
      build, fmt::format("{} needs {}; install the whole CUDA Toolkit, or set CUDA_HOME",
                         fs::path(build.source).filename().string(), name));
}

// Asking nvcc would cost a process; the header beside it says the same.
std::string toolkit_version() {
  const std::string header =
      try_read_file(toolkit_root() / "include/cuda_runtime_api.h").value_or("");
  constexpr std::string_view define = "#define CUDART_VERSION";
  int version = 0;
  if (mentions(header, define))
    version = std::stoi(header.substr(header.find(define) + define.size(), 16));
  return version_text(version);
}

// PTX names each file between quotes, and has no escape for one.
Words line_information(const Build& build) {
  return mentions(build.source + join(build.include_folders) + builtin_root().string(), "\"")
             ? Words()
             : Words{"-lineinfo"};
}

CompilerOutput run_nvcc(const Build& build, const DeviceInfo& device, const fs::path& unit,
                        const Words& options, BuildFolder& folder) {
  for (const std::string& option : folder.plain(options)) {
    if (!mentions(option, "`") && !mentions(option, "$(")) continue;
    throw CaseError(Status::compile_error, "nvcc would have a shell run a part of the flag " +
                                               option + "; write out what it stands for");
  }
  // Not -arch=sm_90a: that adds a pass for plain sm_90, which rejects Hopper's instructions.
  return run_compiler(
      Words{program("nvcc", build), unit, "-O3", "--expt-relaxed-constexpr", "--extended-lambda",
            fmt::format("-gencode=arch=compute_{},code={}", device.architecture.substr(3),
                        device.architecture),
            "-Xcompiler=" + join(header_listing_options(), ",")} +
          options,
      folder);
}

Compiled compile_host(const Build& build, const DeviceInfo& device) {
  BuildFolder folder;
  const fs::path unit =
      folder.write(build.source.ends_with(".cu") ? "unit.cu" : "unit.cpp", translation_unit(build));
  Words options = {"-shared", "-Xcompiler=-fPIC,-fvisibility=hidden,-fopenmp"};
  std::vector<fs::path> library_folders;
  if (const fs::path libraries = toolkit_library("nvrtc").parent_path(); !libraries.empty()) {
    library_folders.push_back(libraries);
    options.push_back("-L" + (libraries / "stubs").string());
  }
  options.push_back("-Xcompiler=" + linking_options_file(build, folder, library_folders));
  Compiled compiled{run_nvcc(build, device, unit,
                             options + user_options(build) + line_information(build), folder),
                    {}};
  compiled.artifact.compiler = "nvcc " + toolkit_version();
  return compiled;
}

Compiled compile_ready(const Build& build, const DeviceInfo& device) {
  const std::string source = try_read_file(build.source).value_or("");
  const bool is_ptx = build.source.ends_with(".ptx");
  CompilerOutput output{source, "", {}};
  if (is_ptx) {
    BuildFolder folder;
    output = run_compiler(
        Words{program("ptxas", build), build.source, "-v", "-arch=" + device.architecture} +
            (mentions(source, ".file") ? Words{"-lineinfo"} : Words()) + build.flags,
        folder);
  }
  output.files_read = {build.source};
  Compiled compiled{output, describe_ready(build, output, is_ptx ? source : "")};
  compiled.artifact.compiler = is_ptx ? "ptxas " + toolkit_version() : "prebuilt";
  return compiled;
}

Compiled compile_kernel(const Build& build, const DeviceInfo& device) {
  const std::string text = probed_unit(build);
  const Words options = Words{"-Xptxas=-v"} + user_options(build) + line_information(build);
  CompilerOutput output;
  std::string compiler = "nvrtc " + nvrtc_version();
  try {
    output = run_nvrtc(text, Words{"-arch=" + device.architecture} + options);
  } catch (const CaseError& error) {
    // Tuning meets these by the hundred, and nvcc would only repeat them, slowly.
    if (mentions(error.what(), "ptxas error") || mentions(error.what(), "static assertion failed"))
      throw;
    if (!fs::exists(toolkit_program("nvcc"))) {
      throw CaseError(error.status,
                      error.what() + std::string("a file with host code needs nvcc; install it"));
    }
    BuildFolder folder;
    output =
        run_nvcc(build, device, folder.write("unit.cu", text), Words{"-cubin"} + options, folder);
    compiler = "nvcc " + toolkit_version();
  }
  Compiled compiled{output, describe_probed(build, output)};
  compiled.artifact.compiler = compiler;
  return compiled;
}

// The compiler's own lines, without its statistics and the name of the generated file.
CaseError explained(const Build& build, const DeviceInfo& device, const std::string& log) {
  std::string kept;
  for (const std::string& line : split(log, '\n')) {
    const bool is_noise =
        line.empty() || line.starts_with("ptxas info") || mentions(line, "bytes stack frame") ||
        mentions(line, "in the compilation of") || mentions(line, "gpubench_signature") ||
        (line.starts_with("In file included from ") && mentions(line, "/unit.c"));
    if (mentions(line, "uses too much shared data")) {
      return {Status::skipped,
              fmt::format("too much static shared memory for {} {}", device.architecture,
                          line.substr(std::min(line.size(), line.rfind('('))))};
    }
    if (!is_noise) kept += (kept.empty() ? "" : "\n") + line;
  }
  if (mentions(kept, "the suite's kernel(1): error")) {
    kept += fmt::format(
        "\n\"kernel\" must name one kernel, with its namespace and all its template "
        "arguments; `gpubench init --list {}` shows them",
        build.source);
  }
  if (mentions(kept, "multiple GPU code instances"))
    kept += "\ngpubench chooses the architecture; take it out of \"flags\"";
  return {Status::compile_error, kept};
}

Compiled compile(const Build& build, const DeviceInfo& device, const std::string& /*key*/) {
  try {
    if (build.is_host) return compile_host(build, device);
    const bool is_ready = build.source.ends_with(".ptx") || build.source.ends_with(".cubin");
    return is_ready ? compile_ready(build, device) : compile_kernel(build, device);
  } catch (const CaseError& error) {
    if (error.status == Status::skipped) throw;
    throw explained(build, device, error.what());
  }
}

std::string fingerprint(const DeviceInfo& device) {
  const fs::path nvrtc = toolkit_library("nvrtc");
  std::string text =
      device.architecture + (nvrtc.is_absolute() ? file_stamp(nvrtc) : nvrtc_version()) +
      file_stamp(toolkit_program("nvcc")) + file_stamp(toolkit_root() / "include/cuda_fp16.h");
  for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN"}) {
    text += environment_variable(variable).value_or("") + '\n';
  }
  return text + search_path_settings();
}

}  // namespace

extern const Toolchain toolchain{fingerprint, compile, /*lists_files_read=*/true};

}  // namespace gpubench::cuda
