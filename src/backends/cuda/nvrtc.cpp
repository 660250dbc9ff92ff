#include "backends/cuda/nvrtc.hpp"

#include <fmt/format.h>
#include <nvrtc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <functional>
#include <memory>

#include "backends/cuda/toolkit.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {
namespace {

const Library& nvrtc() {
  static const Library library = open_with_companion("nvrtc", "nvrtc-builtins");
  if (library) return library;
  throw EnvironmentError(fmt::format(
      "cannot load NVRTC: {}\n  install the CUDA Toolkit, or set CUDA_HOME to its folder",
      library.error()));
}

std::pair<int, int> version() {
  std::pair<int, int> version;
  GPUBENCH_FUNCTION(nvrtc(), nvrtcVersion)(&version.first, &version.second);
  return version;
}

std::string fetch(nvrtcProgram program, decltype(nvrtcGetCUBINSize)* get_size,
                  decltype(nvrtcGetCUBIN)* get) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string bytes(size, '\0');
  get(program, bytes.data());
  return bytes;
}

// NVRTC's front end lists each file that it opens, but only on standard error.
constexpr const char* list_headers = "-Xcudafe=-H";

std::vector<std::string> files_listed_by(const std::function<void()>& compile) {
  const Descriptor listing(::memfd_create("headers", MFD_CLOEXEC));
  const Descriptor errors(::dup(STDERR_FILENO));
  if (!listing || !errors) throw EnvironmentError("cannot run NVRTC: " + last_error());
  ::dup2(listing.get(), STDERR_FILENO);
  compile();
  ::dup2(errors.get(), STDERR_FILENO);
  std::vector<std::string> files;
  for (std::string line : split(read_file(fmt::format("/proc/self/fd/{}", listing.get())), '\n')) {
    line.erase(0, line.find_first_not_of(' '));
    if (std::error_code missing; fs::exists(line, missing)) files.push_back(line);
  }
  return files;
}

}  // namespace

std::string nvrtc_version() { return fmt::format("{}.{}", version().first, version().second); }

CompilerOutput run_nvrtc(const std::string& source, std::vector<std::string> options) {
  for (const char* folder : {"include", "include/cccl"}) {
    options.push_back("-I" + (toolkit_root() / folder).string());
  }
  // NVRTC's own cache would start the driver in each process, and hide the register counts.
  if (version() >= std::pair(12, 9)) options.emplace_back("--no-cache");
  std::vector<const char*> pointers = {list_headers};
  for (const std::string& option : options) pointers.push_back(option.c_str());

  nvrtcProgram program = nullptr;
  GPUBENCH_FUNCTION(nvrtc(), nvrtcCreateProgram)(&program, source.c_str(), "unit.cu", 0, nullptr,
                                                 nullptr);
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(
      &program, GPUBENCH_FUNCTION(nvrtc(), nvrtcDestroyProgram));
  auto* const compile = GPUBENCH_FUNCTION(nvrtc(), nvrtcCompileProgram);
  nvrtcResult result = NVRTC_SUCCESS;
  const std::vector<std::string> files_read = files_listed_by(
      [&] { result = compile(program, static_cast<int>(pointers.size()), pointers.data()); });
  if (result == NVRTC_ERROR_OUT_OF_MEMORY)
    throw EnvironmentError("NVRTC ran out of memory; make room, then add --resume");
  std::string log = fetch(program, GPUBENCH_FUNCTION(nvrtc(), nvrtcGetProgramLogSize),
                          GPUBENCH_FUNCTION(nvrtc(), nvrtcGetProgramLog));
  std::erase(log, '\0');
  if (result != NVRTC_SUCCESS) throw CaseError(Status::compile_error, log);
  return {fetch(program, GPUBENCH_FUNCTION(nvrtc(), nvrtcGetCUBINSize),
                GPUBENCH_FUNCTION(nvrtc(), nvrtcGetCUBIN)),
          log, files_read};
}

}  // namespace gpubench::cuda
