// A device knows memory, launch and time, and no algorithm. Failures are CaseErrors: `skipped`
// for what the device cannot hold or launch, `crashed` for a fault.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "backend/artifact.hpp"
#include "backend/flush_mix.hpp"
#include "backend/harness/binades.hpp"
#include "backend/harness/discrepancy.hpp"
#include "model/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

using Allocation = std::shared_ptr<void>;  // freed with its last owner
using Queue = void*;                       // a CUDA stream; null on the CPU

inline std::int64_t volume(const Extent& extent) { return extent[0] * extent[1] * extent[2]; }

CaseError out_of_memory(std::int64_t wanted_bytes, std::int64_t free_bytes);

// What can be told before the kernel is compiled, so that tuning does not pay for it.
std::optional<std::string> why_device_cannot_launch(const Geometry& geometry,
                                                    const DeviceInfo& device);
// What can be told only after, of a launch that the device takes.
std::optional<std::string> why_kernel_cannot_launch(const Geometry& geometry,
                                                    const KernelLimits& kernel,
                                                    const DeviceInfo& device);

class LoadedKernel {
 public:
  virtual ~LoadedKernel() = default;
  virtual void launch(const Geometry& geometry, void** arguments, Queue queue) = 0;
  virtual void set_variable(const std::string& symbol, const Array& contents) = 0;
  virtual LaunchFacts facts(const Geometry& geometry) = 0;
};

struct TimedWork {
  // These two lie outside the span, and are told the run's place in its batch.
  std::function<void(int)> before;
  std::function<void()> run;
  std::function<void(int)> after;
  CacheState cache = CacheState::cold;
  bool may_use_other_queues = false;
  // The longest that the device waits for a run to be queued. The wait must end by itself, since
  // the run may in turn wait for the device.
  double patience_us = 0;
  bool before_waits = false;  // for the device, which must then not be held yet
  AccessPattern pattern;
};

// Raw spans: of the work, and of doing nothing in the same way beside it.
struct Spans {
  std::vector<double> work_us;
  std::vector<double> floor_us;
  std::vector<double> clock_mhz;  // as counted shortly before each; empty if the device cannot

  std::vector<double> host_us;  // to queue each; empty if the host is the device
  int late_runs = 0;            // which the device began before they were all queued

  void append(const Spans& more) {
    work_us.insert(work_us.end(), more.work_us.begin(), more.work_us.end());
    floor_us.insert(floor_us.end(), more.floor_us.begin(), more.floor_us.end());
    clock_mhz.insert(clock_mhz.end(), more.clock_mhz.begin(), more.clock_mhz.end());
    host_us.insert(host_us.end(), more.host_us.begin(), more.host_us.end());
    late_runs += more.late_runs;
  }
};

class Device {
 public:
  virtual ~Device() = default;

  virtual Allocation allocate(std::int64_t bytes, Memory memory) = 0;
  // Whether it lies at the same physical addresses in every process.
  virtual bool has_fixed_address(const Array& /*array*/) const { return false; }
  // Between arrays of the same size, in any two kinds of memory. Host addresses are allocations
  // too.
  virtual void copy(const Array& target, const Array& source) = 0;
  // These three take arrays in Memory::device.
  virtual void fill(const Array& target, const Contents& contents) = 0;
  virtual BinadeCounts count_binades(const Array& array) = 0;
  // It need not wait, so that comparisons can lie between the runs of a batch.
  virtual void queue_comparison(const Array& actual, const Contents& expected,
                                const Tolerance& tolerance) = 0;
  // Of those queued since the last call, in order.
  virtual std::vector<Discrepancy> collect_comparisons() = 0;
  Discrepancy compare(const Array& actual, const Contents& expected, const Tolerance& tolerance) {
    queue_comparison(actual, expected, tolerance);
    return collect_comparisons().back();
  }

  virtual std::shared_ptr<LoadedKernel> load(const Artifact& artifact) = 0;
  virtual Queue queue() = 0;
  virtual void finish() = 0;  // waits for all work, on every queue

  // Undoes what an earlier variant has set on the device or its queue.
  virtual void restore_settings() {}
  // A CPU learns the branches of thousands of elements, and sorts them six times as fast when it
  // meets them again. No flush of the caches undoes that.
  virtual void forget_branches() {}
  virtual Spans time(const TimedWork& work, int count) = 0;
  // Throws EnvironmentError, with the remedy, where counters cannot be had.
  virtual Counters count(const TimedWork& work) = 0;
  // Likewise. The first must come before the code is loaded; `time_us` is that of a run.
  virtual void prepare_for_lines();
  virtual std::vector<SourceLine> profile_lines(const TimedWork& /*work*/, double /*time_us*/) {
    return {};
  }
  // Runs it once. A profiler that wraps gpubench sees these runs and no other work.
  virtual void show_to_profiler(const TimedWork& work) = 0;
  // Names the work until the result is dropped, so that a profiler can show and select it.
  virtual std::shared_ptr<void> name_range(const std::string& /*name*/) { return nullptr; }
  // Since the last call, for what is not a momentary reading.
  virtual Telemetry telemetry() = 0;
};

}  // namespace gpubench
