// What compiling a Build leaves in the cache.
#pragma once

#include "model/job.hpp"

namespace gpubench {

struct Parameter {
  // A ready cubin tells only sizes, so its parameters are of unknown kind.
  enum class Kind : std::uint8_t { unknown, pointer, number, boolean, structure };
  Kind kind = Kind::unknown;
  int bytes = 0;
  std::optional<ElementType> type;  // of the number, or of what the pointer points to
  GPUBENCH_FIELDS(kind, bytes, type)
};
constexpr auto names_of(Parameter::Kind /*tag*/) {
  return std::array{"unknown", "pointer", "number", "boolean", "structure"};
}

// What a compiled kernel allows of a launch, beyond what its device does.
struct KernelLimits {
  std::int64_t max_threads = 0;  // by its registers and its launch bounds
  std::int64_t static_shared_bytes = 0;
  GPUBENCH_FIELDS(max_threads, static_shared_bytes)
};

struct Artifact {
  std::string file;  // a cubin, or a shared library
  std::string checksum;
  std::string compiler;
  std::string symbol;  // the kernel's, mangled
  std::vector<Parameter> parameters;
  std::vector<std::string> variables;  // __constant__ and __device__ symbols, mangled
  std::optional<int> registers;
  std::optional<int> spill_bytes;
  std::optional<KernelLimits> limits;
  GPUBENCH_FIELDS(file, checksum, compiler, symbol, parameters, variables, registers, spill_bytes,
                  limits)
};

// A program with its code compiled.
struct Executable {
  Program program;
  std::vector<Artifact> kernels;
  std::optional<Artifact> host;
  GPUBENCH_FIELDS(program, kernels, host)
};

}  // namespace gpubench
