// A case with every expression evaluated: all that the compiler and the worker need to know.
#pragma once

#include <array>
#include <cstdint>

#include "model/element.hpp"
#include "support/bindings.hpp"
#include "support/reflection.hpp"

namespace gpubench {

constexpr auto names_of(ElementType /*tag*/) {
  return std::array{"f64", "f32", "f16", "bf16", "e4m3", "e5m2", "i64",
                    "i32", "i16", "i8",  "u64",  "u32",  "u16",  "u8"};
}

enum class Role : std::uint8_t { in, out, inout, scratch };
constexpr auto names_of(Role /*tag*/) { return std::array{"in", "out", "inout", "scratch"}; }
constexpr bool is_read(Role role) { return role == Role::in || role == Role::inout; }
constexpr bool is_written(Role role) { return role == Role::out || role == Role::inout; }

// Where a variant wants the problem's inputs and outputs. Scratch is always on the device.
enum class Memory : std::uint8_t { device, pinned, pageable };
constexpr auto names_of(Memory /*tag*/) { return std::array{"device", "pinned", "pageable"}; }

// What a buffer holds before a run. The last three are drawn at random.
enum class Start : std::uint8_t { poison, constant, file, range, signs, all_bits };
constexpr auto names_of(Start /*tag*/) {
  return std::array{"poison", "constant", "file", "range", "signs", "all_bits"};
}
constexpr bool is_drawn(Start start) { return start >= Start::range; }

struct Buffer {
  std::string name;
  Role role = Role::in;
  ElementType type = ElementType::f32;
  ElementType reference_type = ElementType::f32;  // what the reference writes in its place
  std::int64_t count = 0;
  Start start = Start::poison;
  double low = 0;  // a range is [low, high), and a constant is `low`
  double high = 0;
  std::string file;           // a .npy
  std::string expected_file;  // outputs from a .npy instead of the reference
  double relative_tolerance = 0;
  double absolute_tolerance = 0;
  GPUBENCH_FIELDS(name, role, type, reference_type, count, start, low, high, file, expected_file,
                  relative_tolerance, absolute_tolerance)
};

// One thing to compile: a kernel, or a whole file.
struct Build {
  std::string backend;
  std::string source;
  std::string kernel;    // "sgemm<32>"; empty for a whole file
  bool is_host = false;  // a host variant, which becomes a shared library
  Bindings macros;
  std::vector<std::string> include_folders;
  std::vector<std::string> flags;
  GPUBENCH_FIELDS(backend, source, kernel, is_host, macros, include_folders, flags)
};

struct Argument {
  enum class Kind : std::uint8_t { buffer, null, scalar, structure };
  Kind kind = Kind::null;
  std::string text;  // as written; for a buffer, its name
  Value value;
  std::optional<ElementType> type;  // where the suite states it
  std::vector<Argument> members;
  GPUBENCH_FIELDS(kind, text, value, type, members)
};
constexpr auto names_of(Argument::Kind /*tag*/) {
  return std::array{"buffer", "null", "scalar", "structure"};
}

using Extent = std::array<std::int64_t, 3>;

struct Geometry {
  Extent grid{1, 1, 1};
  Extent block{1, 1, 1};
  Extent cluster{1, 1, 1};
  std::int64_t shared_bytes = 0;
  bool cooperative = false;
  GPUBENCH_FIELDS(grid, block, cluster, shared_bytes, cooperative)
};

struct Launch {
  Geometry geometry;
  std::vector<Argument> arguments;
  Bindings constants;  // a __constant__ symbol, and the buffer that fills it
  std::string place;   // of "args", for messages
  GPUBENCH_FIELDS(geometry, arguments, constants, place)
};

// A variant at one shape, with one set of knobs: a launch of its one kernel, or host code.
struct Program {
  Bindings shape;
  Bindings knobs;
  Memory memory = Memory::device;
  std::optional<double> tolerance;  // replaces that of every output
  std::vector<Build> kernels;
  std::optional<Launch> launch;
  std::optional<Build> host;
  std::string builtin;  // host code that is part of the executable
  GPUBENCH_FIELDS(shape, knobs, memory, tolerance, kernels, launch, host, builtin)
};

struct SamplingRule {
  int min_samples = 5;
  double max_seconds = 0.1;
  double precision = 0.005;  // the interval's half width, over the estimate
  GPUBENCH_FIELDS(min_samples, max_seconds, precision)
};

}  // namespace gpubench
