// Random inputs are drawn, and outputs compared, by the CPU device's loops. Those need FP64, which
// an OpenCL device may lack.
#include <fmt/format.h>

#include <utility>

#include "backends/cpu/cpu.hpp"
#include "backends/cpu/elements.hpp"
#include "backends/opencl/commands.hpp"
#include "backends/opencl/memory.hpp"
#include "backends/opencl/opencl.hpp"
#include "backends/opencl/screen.hpp"
#include "backends/opencl/timer.hpp"

namespace gpubench::opencl {
namespace {

// Host memory for one array at a time. It is kept, since pinning takes longer than copying.
class Staging {
 public:
  Array room_for(const Array& array, Device& device) {
    if (bytes_of(array) > bytes_) {
      *this = {};
      allocation_ = device.allocate(bytes_of(array), Memory::pinned);
      bytes_ = bytes_of(array);
    }
    return {allocation_.get(), 0, array.count, array.type};
  }

  Array copy_of(const Array& array, Device& device) {
    const Array room = room_for(array, device);
    device.copy(room, array);
    return room;
  }

 private:
  Allocation allocation_;
  std::int64_t bytes_ = 0;
};

class Accelerator final : public Device {
 public:
  explicit Accelerator(DeviceInfo info) : info_(std::move(info)) {}

  Allocation allocate(std::int64_t bytes, Memory memory) override {
    if (memory == Memory::pageable) return host_->allocate(bytes, memory);
    return memory == Memory::pinned ? allocate_pinned(bytes, queue_) : allocate_on_device(bytes);
  }

  void copy(const Array& target, const Array& source) override {
    enqueue_copy(address_of(target), address_of(source), bytes_of(source), queue());
    finish();
  }

  void fill(const Array& target, const Contents& contents) override {
    if (target.count == 0) return;
    if (contents.kind == Contents::Kind::repeated) {
      const Place place = place_of(address_of(target)).value();
      check(GPUBENCH_CL(clEnqueueFillBuffer)(queue_.get(), place.buffer, &contents.bits,
                                             size_of(target.type), place.offset_bytes,
                                             bytes_of(target), 0, nullptr, nullptr));
      return;
    }
    const Array filled = actual_.room_for(target, *this);
    cpu::fill_elements(filled, on_host(contents));
    copy(target, filled);
  }

  BinadeCounts count_binades(const Array& array) override {
    return cpu::binades_in(actual_.copy_of(array, *this));
  }

  void queue_comparison(const Array& actual, const Contents& expected,
                        const Tolerance& tolerance) override {
    Discrepancy& found = compared_.emplace_back();
    if (screen_.finds_equal(actual, expected, tolerance)) return;
    Tolerance staged = tolerance;
    if (tolerance.sensitivity_weight > 0)
      staged.sensitivities = sensitivities_.copy_of(tolerance.sensitivities, *this);
    found = cpu::compare_elements(actual_.copy_of(actual, *this), on_host(expected), staged);
  }
  std::vector<Discrepancy> collect_comparisons() override { return std::exchange(compared_, {}); }

  std::shared_ptr<LoadedKernel> load(const Artifact& artifact) override {
    return std::make_shared<Function>(artifact, info_);
  }

  Queue queue() override { return queue_.get(); }
  // Work on other queues is joined to this one.
  void finish() override { check(GPUBENCH_CL(clFinish)(queue_.get())); }
  void forget_branches() override {
    if (!info_.is_gpu) host_->forget_branches();
  }
  Spans time(const TimedWork& work, int count) override { return timer_.time(work, count); }

  Counters count(const TimedWork& /*work*/) override {
    throw EnvironmentError("OpenCL has no counters\n  use the vendor's profiler, or --device cuda");
  }
  void show_to_profiler(const TimedWork& /*work*/) override {}
  Telemetry telemetry() override { return info_.is_gpu ? Telemetry() : host_->telemetry(); }

 private:
  Contents on_host(Contents contents) {
    if (contents.kind == Contents::Kind::copy)
      contents.source = expected_.copy_of(contents.source, *this);
    return contents;
  }

  DeviceInfo info_;
  std::unique_ptr<Device> host_ = cpu::open({});
  Owned<cl_command_queue> queue_ = make_queue();
  Staging actual_;
  Staging expected_;
  Staging sensitivities_;
  std::vector<Discrepancy> compared_;
  Screen screen_{info_, *this};
  Timer timer_{info_, *this};
};

}  // namespace

std::unique_ptr<Device> open(const DeviceInfo& info) {
  select_device(info);
  try {
    return std::make_unique<Accelerator>(info);
  } catch (const CaseError& error) {
    throw EnvironmentError(fmt::format("cannot use {} ({}): {}\n  gpubench needs OpenCL 1.2",
                                       info.id, info.name, error.what()));
  }
}

}  // namespace gpubench::opencl
