// The life of one case inside the worker: prepare, verify, time, verify again.
#pragma once

#include "device/runnable.hpp"
#include "measure/pacer.hpp"
#include "measure/protocol.hpp"
#include "measure/verification.hpp"

namespace gpubench {

class Examiner {
 public:
  Examiner(Device& device, const DeviceInfo& info, std::function<void(const Step&)> announce)
      : device_(&device), info_(&info), announce_(std::move(announce)), pacer_(device) {}

  // Whatever the variant does wrong is in the record.
  Record examine(const Request& request);

  // Just one run, for a sanitizer to watch.
  void run_unguarded(const Request& request);

 private:
  struct Subject {
    std::vector<Operand> operands;
    Runnable runnable;
    std::optional<double> tolerance;

    TimedWork work(const std::function<void()>& run, CacheState cache) const {
      return {[this] { restore_overwritten_inputs(operands); }, run, cache,
              runnable.may_use_other_queues};
    }
  };

  Workspace& workspace_for(const Request& request);
  void run_reference(const Executable& reference, Workspace& workspace);
  Subject set_up(const Executable& executable, std::vector<Operand> operands, bool of_reference);
  double run_once_us(const Subject& subject, Poison poison, const Step& step);
  void verify_and_time(const Request& request, Record& record);
  bool needs_fences(TimedWork work, double guess_us, const std::function<void()>& heartbeat);
  void time(const Subject& subject, const SamplingRule& rule, double guess_us, Record& record);
  void inspect(const Subject& subject, const Method& method, Record& record);

  Device* device_;
  const DeviceInfo* info_;
  std::function<void(const Step&)> announce_;
  Pacer pacer_;
  std::optional<Workspace> workspace_;
  std::size_t workload_ = 0;
};

}  // namespace gpubench
