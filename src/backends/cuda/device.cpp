#include <fmt/format.h>
#include <nvtx3/nvToolsExt.h>

#include <future>

#include "backend/backend.hpp"
#include "backend/cache.hpp"
#include "backends/cpu/cpu.hpp"
#include "backends/cuda/arena.hpp"
#include "backends/cuda/cuda.hpp"
#include "backends/cuda/elements.hpp"
#include "backends/cuda/line_profiler.hpp"
#include "backends/cuda/nvml.hpp"
#include "backends/cuda/range_profiler.hpp"
#include "backends/cuda/timer.hpp"
#include "support/embedded.hpp"

namespace gpubench::cuda {
namespace {

void switch_profiler(bool on) {
  check(reinterpret_cast<CUresult (*)()>(
      driver_function(on ? "cuProfilerStart" : "cuProfilerStop"))());
}

std::future<Artifact> compile_harness(const DeviceInfo& info) {
  return std::async(std::launch::async, [&] {
    Build build;
    build.backend = info.backend;
    build.source = builtin_root() / "src/backends/cuda/harness.cu";
    return CompileCache(info).get(build);
  });
}

Arena start_context(const DeviceInfo& info) {
  check(cudaSetDevice(std::stoi(info.id.substr(info.id.find(':') + 1))));
  if (under_profiler()) switch_profiler(false);
  return Arena(info);
}

class Gpu final : public Device {
 public:
  explicit Gpu(DeviceInfo info) : info_(std::move(info)) {}

  Allocation allocate(std::int64_t bytes, Memory memory) override {
    if (memory == Memory::pageable) return host_->allocate(bytes, memory);
    if (memory == Memory::device) return arena_.allocate(bytes);
    void* address = nullptr;
    check(cudaMallocHost(&address, bytes));
    return {address, cudaFreeHost};
  }

  bool has_fixed_address(const Array& array) const override {
    return arena_.holds(array.allocation);
  }

  void copy(const Array& target, const Array& source) override {
    check(cudaMemcpyAsync(address_of(target), address_of(source), bytes_of(source),
                          cudaMemcpyDefault, stream_.get()));
    check(cudaStreamSynchronize(stream_.get()));
  }

  void fill(const Array& target, const Contents& contents) override {
    elements_.fill(target, contents);
  }
  BinadeCounts count_binades(const Array& array) override { return elements_.count_binades(array); }
  void queue_comparison(const Array& actual, const Contents& expected,
                        const Tolerance& tolerance) override {
    elements_.queue_comparison(actual, expected, tolerance);
  }
  std::vector<Discrepancy> collect_comparisons() override {
    return elements_.collect_comparisons();
  }

  std::shared_ptr<LoadedKernel> load(const Artifact& artifact) override {
    return std::make_shared<Function>(load_module(artifact.file), artifact.symbol, info_);
  }

  Queue queue() override { return stream_.get(); }
  void finish() override { check(cudaDeviceSynchronize()); }
  void restore_settings() override { timer_.flush().restore_settings(); }
  Spans time(const TimedWork& work, int count) override { return timer_.time(work, count); }

  Counters count(const TimedWork& work) override {
    const auto run = [&] {
      work.run();
      finish();
    };
    return read_counters([&] { set_stage(work); }, run);
  }

  void prepare_for_lines() override { watch_modules(); }

  std::vector<SourceLine> profile_lines(const TimedWork& work, double time_us) override {
    constexpr double stage_us = 70;
    const auto queue_run = [&] {
      if (work.may_use_other_queues) finish();
      work.run();
      if (work.may_use_other_queues) finish();
    };
    return cuda::profile_lines([&] { queue_stage(work); }, queue_run,
                               (time_us + stage_us) * info_.clock_mhz);
  }

  void show_to_profiler(const TimedWork& work) override {
    set_stage(work);
    switch_profiler(true);
    work.run();
    finish();
    switch_profiler(false);
  }

  std::shared_ptr<void> name_range(const std::string& name) override {
    nvtxRangePushA(name.c_str());
    return {nullptr, [](void* /*none*/) { nvtxRangePop(); }};
  }

  Telemetry telemetry() override { return nvml_.get().read(); }

 private:
  void queue_stage(const TimedWork& work) {
    work.before(0);
    if (work.cache == CacheState::cold) timer_.flush().queue_unmarking();
    timer_.set_stage(work);
  }

  void set_stage(const TimedWork& work) {
    queue_stage(work);
    finish();
  }

  DeviceInfo info_;
  std::shared_future<Nvml> nvml_ =
      std::async(std::launch::async, [this] { return Nvml(info_.uuid); });
  std::unique_ptr<Device> host_ = cpu::open({});
  // Each of the next two takes some tenths of a second.
  std::future<Artifact> compiled_harness_ = compile_harness(info_);
  Arena arena_ = start_context(info_);
  OwnedStream stream_ = make_stream();
  Module harness_ = load_module(compiled_harness_.get().file);
  ElementKernels elements_{harness_, info_, stream_.get(), *this};
  Timer timer_{harness_, info_, stream_.get(), *this};
};

}  // namespace

std::unique_ptr<Device> open(const DeviceInfo& info) {
  try {
    return std::make_unique<Gpu>(info);
  } catch (const CaseError& error) {
    throw EnvironmentError(
        fmt::format("cannot use {} ({}): {}\n  see whether nvidia-smi shows it full or reserved, "
                    "and whether this CUDA "
                    "Toolkit supports {}",
                    info.id, info.name, error.what(), info.architecture));
  }
}

}  // namespace gpubench::cuda
