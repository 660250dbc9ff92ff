// The life of one case inside the worker: prepare, verify, time with checks, try fresh inputs.
#pragma once

#include "measure/verifier.hpp"

namespace gpubench {

class Measurer {
 public:
  Measurer(Device& device, const DeviceInfo& info, std::function<void(const Step&)> announce)
      : context_{device, info, std::move(announce)} {}

  // Whatever the variant does wrong is in the record.
  Record measure(const Request& request);

  // Just one run, for a sanitizer to watch.
  void run_unguarded(const Request& request);

 private:
  // What the cases of one workload share.
  struct Shared {
    Shared(WorkerContext& context, const Request& request)
        : workload(request.workload),
          workspace(context.device, request.buffers),
          reference(context, workspace, request.reference) {}
    std::size_t workload;
    Workspace workspace;
    Reference reference;
  };

  Shared& shared_for(const Request& request);
  void verify_and_time(const Request& request, Record& record);
  Timing time(const RepeatedWork& work, Load load, const SamplingRule& rule, double guess_us);
  RepeatedWork with_fences_if_needed(RepeatedWork work, double guess_us);
  RepeatedWork time_with_checks(RepeatedWork work, const SamplingRule& rule, double guess_us,
                                Record& record);
  void time_stages(const PreparedVariant& subject, const SamplingRule& rule, double guess_us,
                   Record& record);
  void inspect(const PreparedVariant& subject, const Method& method, Record& record);
  void read_counters(const PreparedVariant& subject, const TimedWork& work, Record& record);
  void prepare_for_lines();
  void profile_lines(const TimedWork& work, Record& record);

  WorkerContext context_;
  std::optional<std::string> why_no_lines_;
  std::optional<Shared> shared_;
};

}  // namespace gpubench
