// Write a host variant when a case is more than one kernel launch.
//
//   #include <gpubench/variant.hpp>
//
//   gpubench::Work prepare(const gpubench::Case& c) {      // once for each case, not timed
//     const auto n = c.integer("n");
//     if (n % 4 != 0) gpubench::skip("needs a multiple of four");
//     auto* y = c.buffer<float>("y");
//     return [=](cudaStream_t stream) { scale<<<n / 4, 4, 0, stream>>>(y); };  // timed
//   }
//   GPUBENCH_CUDA_VARIANT(prepare)
//
// Needs C++17 and no library. Only the C declarations cross between a variant and gpubench, so
// the two may come from different compilers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

struct CUstream_st;

// Version 1 of the boundary. Later versions get new entry points, and leave these as they are.
extern "C" {

struct gpubench_launch_v1 {
  std::int64_t grid[3];
  std::int64_t block[3];
  std::int64_t cluster[3];
  std::int64_t shared_bytes;
  bool cooperative;
  CUstream_st* stream;
  void** arguments;
  const std::size_t* argument_sizes;
  std::size_t argument_count;
};

struct gpubench_step_v1 {
  void* state;
  void (*run)(void* state, CUstream_st* stream);
  void (*release)(void* state);
};

// A call that returns false has failed the case, and gpubench knows why: just return.
struct gpubench_host_v1 {
  void* self;
  bool (*integer)(void* self, const char* name, std::int64_t* value);
  bool (*real)(void* self, const char* name, double* value);
  bool (*text)(void* self, const char* name, const char** value);
  bool (*buffer)(void* self, const char* name, void** address, std::int64_t* count);
  bool (*kernel)(void* self, const char* name, void** kernel);
  bool (*launch)(void* self, void* kernel, const gpubench_launch_v1* launch);
  void (*note)(void* self, const char* key, const char* text);
  void (*offer)(void* self, const char* stage, gpubench_step_v1 step);  // "" is the whole work
  void (*fail)(void* self, bool skip, const char* reason);
};

}  // extern "C"

namespace gpubench {

using Stream = CUstream_st*;  // the same type as cudaStream_t

namespace detail {

struct Skipped : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct AlreadyReported {};

inline void require(bool succeeded) {
  if (!succeeded) throw AlreadyReported();
}

}  // namespace detail

// Ends the case as `skipped`. Any other exception ends it as `crashed`.
[[noreturn]] inline void skip(const std::string& reason) { throw detail::Skipped(reason); }

struct Dim3 {
  Dim3(std::int64_t along_x = 1, std::int64_t along_y = 1, std::int64_t along_z = 1)
      : x(along_x), y(along_y), z(along_z) {}
  std::int64_t x, y, z;
};

struct LaunchShape {
  Dim3 grid;
  Dim3 block;
  std::int64_t shared_bytes = 0;
  Dim3 cluster{};
  bool cooperative = false;
};

// A kernel that the suite lists under "kernel", compiled with this case's knobs.
class Kernel {
 public:
  Kernel(const gpubench_host_v1* host, void* handle) : host_(host), handle_(handle) {}

  // Each argument must be as wide as its parameter; that is checked.
  template <class... Arguments>
  void launch(const LaunchShape& shape, Stream stream, Arguments... arguments) const {
    std::array<void*, sizeof...(Arguments)> addresses = {static_cast<void*>(&arguments)...};
    const std::array<std::size_t, sizeof...(Arguments)> sizes = {sizeof(Arguments)...};
    const auto& [grid, block, shared_bytes, cluster, cooperative] = shape;
    const gpubench_launch_v1 request = {{grid.x, grid.y, grid.z},
                                        {block.x, block.y, block.z},
                                        {cluster.x, cluster.y, cluster.z},
                                        shared_bytes,
                                        cooperative,
                                        stream,
                                        addresses.data(),
                                        sizes.data(),
                                        sizes.size()};
    detail::require(host_->launch(host_->self, handle_, &request));
  }

 private:
  const gpubench_host_v1* host_;
  void* handle_;
};

// One shape and one set of knobs, with the problem's buffers in place.
class Case {
 public:
  explicit Case(const gpubench_host_v1* host) : host_(host) {}

  // A size, a knob, or a device fact such as "sm_count".
  std::int64_t integer(const char* name) const { return ask<std::int64_t>(host_->integer, name); }
  double real(const char* name) const { return ask<double>(host_->real, name); }
  std::string text(const char* name) const { return ask<const char*>(host_->text, name); }

  // The addresses are fixed for the case. The contents are not there until the work first runs.
  template <class Element>
  Element* buffer(const char* name) const {
    return static_cast<Element*>(find_buffer(name).first);
  }
  std::int64_t count(const char* name) const { return find_buffer(name).second; }

  // By its name without template arguments.
  Kernel kernel(const char* name) const { return {host_, ask<void*>(host_->kernel, name)}; }

  // Kept in the record: a library's version, the algorithm it chose.
  void note(const char* key, const std::string& text) const {
    host_->note(host_->self, key, text.c_str());
  }

 private:
  template <class Answer>
  Answer ask(bool (*question)(void*, const char*, Answer*), const char* name) const {
    Answer answer{};
    detail::require(question(host_->self, name, &answer));
    return answer;
  }

  std::pair<void*, std::int64_t> find_buffer(const char* name) const {
    std::pair<void*, std::int64_t> found;
    detail::require(host_->buffer(host_->self, name, &found.first, &found.second));
    return found;
  }

  const gpubench_host_v1* host_;
};

// What is timed: a callable that takes the stream to queue on or, for the CPU, nothing. It runs
// many times and must be copyable; hold resources in a std::shared_ptr.
struct Work {
  using Step = std::function<void(Stream)>;

  template <class Run, std::enable_if_t<std::is_invocable_v<Run&, Stream>, int> = 0>
  Work(Run queue_on) : run(std::move(queue_on)) {}
  template <class Run, std::enable_if_t<std::is_invocable_v<Run&>, int> = 0>
  Work(Run compute) : run([compute = std::move(compute)](Stream) mutable { compute(); }) {}

  Step run;
  // Parts of a pipeline, each also timed alone. The longest is the ideal that `run` is held
  // against.
  std::map<std::string, Step> stages;
};

namespace detail {

// No exception may cross the boundary.
template <class Body>
void guarded(const gpubench_host_v1* host, Body body) {
  try {
    body();
  } catch (const AlreadyReported&) {
    return;
  } catch (const Skipped& skipped) {
    host->fail(host->self, true, skipped.what());
  } catch (const std::exception& error) {
    host->fail(host->self, false, error.what());
  } catch (...) {
    host->fail(host->self, false, "it threw something other than a std::exception");
  }
}

inline void offer(const gpubench_host_v1* host, const std::string& stage, Work::Step step,
                  void (*after)()) {
  auto* state = new Work::Step([host, after, step = std::move(step)](Stream stream) {
    guarded(host, [&] {
      step(stream);
      if (after != nullptr) after();
    });
  });
  host->offer(host->self, stage.c_str(),
              {state, [](void* self, Stream stream) { (*static_cast<Work::Step*>(self))(stream); },
               [](void* self) { delete static_cast<Work::Step*>(self); }});
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): gpubench owns the step from here

template <class Prepare>
void enter(const gpubench_host_v1* host, Prepare prepare, void (*after_each_run)() = nullptr) {
  guarded(host, [&] {
    Work work = prepare(Case(host));
    offer(host, "", std::move(work.run), after_each_run);
    for (auto& [name, stage] : work.stages) offer(host, name, std::move(stage), after_each_run);
  });
}

}  // namespace detail
}  // namespace gpubench

#define GPUBENCH_ENTRY_POINT extern "C" __attribute__((visibility("default"))) void

#define GPUBENCH_CPU_VARIANT(prepare)                                  \
  GPUBENCH_ENTRY_POINT gpubench_cpu_v1(const gpubench_host_v1* host) { \
    gpubench::detail::enter(host, prepare);                            \
  }

// Needs <cuda_runtime.h>. The variant has its own CUDA runtime, so only it can see that a <<< >>>
// launch was refused.
#define GPUBENCH_CUDA_VARIANT(prepare)                                                        \
  GPUBENCH_ENTRY_POINT gpubench_cuda_v1(const gpubench_host_v1* host) {                       \
    gpubench::detail::enter(host, prepare, [] {                                               \
      const cudaError_t error = cudaGetLastError();                                           \
      if (error == cudaErrorInvalidConfiguration || error == cudaErrorLaunchOutOfResources || \
          error == cudaErrorMemoryAllocation) {                                               \
        gpubench::skip(cudaGetErrorString(error));                                            \
      }                                                                                       \
      if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));          \
    });                                                                                       \
  }
