#include "backends/cuda/pc_sampling.hpp"

#include "backends/cuda/cupti.hpp"

#ifdef GPUBENCH_WITH_CUPTI
#include <cupti_pcsampling.h>

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backends/cuda/api.hpp"
#include "support/error.hpp"

namespace gpubench::cuda {
namespace {

// An SM takes a sample every 2^period cycles. On an H100, it drops most at 2^5 and none at 2^8.
constexpr int shortest_period = 9;
constexpr int period_step = 4;  // a new period costs 0.1 s, so there are few
constexpr double most_periods = 8192;
// Starting takes longer with more.
constexpr std::size_t hardware_buffer_bytes = std::size_t{32} << 20;

// Room for CUPTI to deliver samples into.
class Delivery {
 public:
  explicit Delivery(std::size_t reasons) : instructions_(capacity), stalls_(capacity * reasons) {
    for (std::size_t i = 0; i < capacity; ++i)
      instructions_[i] = {.size = sizeof(CUpti_PCSamplingPCData),
                          .stallReason = &stalls_[i * reasons]};
    data = {.size = sizeof data, .collectNumPcs = capacity, .pPcData = instructions_.data()};
  }
  Delivery(const Delivery&) = delete;
  Delivery& operator=(const Delivery&) = delete;

  CUpti_PCSamplingData data{};

 private:
  static constexpr std::size_t capacity = 1024;
  std::vector<CUpti_PCSamplingPCData> instructions_;
  std::vector<CUpti_PCSamplingStallReason> stalls_;
};

// Enables sampling, and returns the names of the reasons, by index.
std::map<std::uint32_t, std::string> enable(CUcontext context) {
  CUPTI_PC_CALL(cuptiPCSamplingEnable, CUpti_PCSamplingEnableParams, .ctx = context);
  std::size_t count = 0;
  CUPTI_PC_CALL(cuptiPCSamplingGetNumStallReasons, CUpti_PCSamplingGetNumStallReasonsParams,
                .ctx = context, .numStallReasons = &count);
  std::vector<std::uint32_t> indices(count);
  std::vector<std::array<char, CUPTI_STALL_REASON_STRING_SIZE>> texts(count);
  std::vector<char*> places;
  for (auto& text : texts) places.push_back(text.data());
  CUPTI_PC_CALL(cuptiPCSamplingGetStallReasons, CUpti_PCSamplingGetStallReasonsParams,
                .ctx = context, .numStallReasons = count, .stallReasonIndex = indices.data(),
                .stallReasons = places.data());
  std::map<std::uint32_t, std::string> names;
  for (std::size_t i = 0; i < count; ++i) names[indices[i]] = places[i];
  return names;
}

// Stays enabled between cases: while it is stopped, it changes no time.
class Sampler {
 public:
  explicit Sampler(int period) : period(period) {
    std::array<CUpti_PCSamplingConfigurationInfo, 6> settings = {{
        {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_PERIOD,
         .attributeData = {.samplingPeriodData = {static_cast<std::uint32_t>(period)}}},
        {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_HARDWARE_BUFFER_SIZE,
         .attributeData = {.hardwareBufferSizeData = {hardware_buffer_bytes}}},
        {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SCRATCH_BUFFER_SIZE,
         .attributeData = {.scratchBufferSizeData = {hardware_buffer_bytes / 4}}},
        {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_ENABLE_START_STOP_CONTROL,
         .attributeData = {.enableStartStopControlData = {1}}},
        {.attributeType =
             CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_WORKER_THREAD_PERIODIC_SLEEP_SPAN,
         .attributeData = {.workerThreadPeriodicSleepSpanData = {1}}},
        {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_DATA_BUFFER,
         .attributeData = {.samplingDataBufferData = {&at_the_end_.data}}},
    }};
    CUPTI_PC_CALL(cuptiPCSamplingSetConfigurationAttribute, CUpti_PCSamplingConfigurationInfoParams,
                  .ctx = context_, .numAttributes = settings.size(),
                  .pPCSamplingConfigurationInfo = settings.data());
  }

  InstructionProfile sample(const std::function<void()>& work) {
    CUPTI_PC_CALL(cuptiPCSamplingStart, CUpti_PCSamplingStartParams, .ctx = context_);
    work();
    check(cudaDeviceSynchronize());
    CUPTI_PC_CALL(cuptiPCSamplingStop, CUpti_PCSamplingStopParams, .ctx = context_);
    InstructionProfile profile;
    CUpti_PCSamplingData& data = delivery_.data;
    do {  // NOLINT(cppcoreguidelines-avoid-do-while)
      CUPTI_PC_CALL(cuptiPCSamplingGetData, CUpti_PCSamplingGetDataParams, .ctx = context_,
                    .pcSamplingData = &data);
      for (const CUpti_PCSamplingPCData& one : std::span(data.pPcData, data.totalNumPcs))
        add(one, profile);
    } while (data.remainingNumPcs > 0);
    return profile;
  }

  int period;

 private:
  // Each reason comes twice: for all samples, and for those of cycles in which no warp issued.
  void add(const CUpti_PCSamplingPCData& one, InstructionProfile& profile) const {
    constexpr std::string_view prefix = "smsp__pcsamp_warps_issue_stalled_";
    if (one.functionName == nullptr) return;
    auto& samples =
        profile[{static_cast<std::uint32_t>(one.cubinCrc), one.functionName, one.pcOffset}];
    for (const CUpti_PCSamplingStallReason& stall :
         std::span(one.stallReason, one.stallReasonCount)) {
      const std::string& name = reasons_.at(stall.pcSamplingStallReasonIndex);
      if (name.starts_with(prefix) && !name.ends_with("_not_issued"))
        samples[name.substr(prefix.size())] += stall.samples;
    }
  }

  CUcontext context_ = current_context();
  std::map<std::uint32_t, std::string> reasons_ = enable(context_);
  Delivery delivery_{reasons_.size()};
  Delivery at_the_end_{reasons_.size()};  // CUPTI wants one for what was never collected
};

// Never destroyed at exit, when CUPTI's threads may still write to it.
Sampler* sampler = nullptr;

}  // namespace

InstructionProfile sample_stalls(const std::function<void()>& queue_run, double run_cycles) {
  int period = shortest_period;
  while (period + period_step < 32 && run_cycles > std::ldexp(most_periods, period))
    period += period_step;
  if (sampler != nullptr && sampler->period != period) release_sampler();
  const auto queue_runs = [&] {
    const auto runs =
        static_cast<int>(std::ceil(std::ldexp(most_periods / 4, period) / run_cycles));
    for (int run = 0; run < runs; ++run) queue_run();
  };
  if (sampler == nullptr) sampler = new Sampler(period);
  InstructionProfile profile = sampler->sample(queue_runs);
  if (!profile.empty()) return profile;
  throw EnvironmentError("CUPTI took no samples\n  try `gpubench profile`");
}

void release_sampler() {
  if (sampler == nullptr) return;
  CUPTI_PC_CALL(cuptiPCSamplingDisable, CUpti_PCSamplingDisableParams, .ctx = current_context());
  delete std::exchange(sampler, nullptr);
}

}  // namespace gpubench::cuda

#else

void gpubench::cuda::release_sampler() {}

#endif
