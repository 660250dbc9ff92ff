#include "results/doubts.hpp"

namespace gpubench {

// A neighbour can cause throttling, and throttling a drift, so causes come first.
std::span<const Doubt> all_doubts() {
  static constexpr auto doubts = std::to_array<Doubt>({
      {"profiled", "a profiler distorts these times; read its own report instead",
       "timed under a profiler", [](const Record& record) { return record.profiled; }},
      {"shared", "another process was using the device; stop it and run again",
       "the device was shared",
       [](const Record& record) { return record.telemetry.other_processes > 0; }},
      {"throttled", "the GPU had lowered its clocks; the run file says why",
       "the device was throttled", [](const Record& record) { return record.throttled; }},
      {"drifting", R"(the time was still moving; try --load sustained, or raise "max_seconds")",
       "the time was drifting",
       [](const Record& record) { return record.stopped == StopReason::drifting; }},
      {"waits for host",
       "the variant synchronises, or queues more than the GPU can hold, so its time includes the "
       "host's",
       "the time includes the host's", [](const Record& record) { return record.waits_for_host; }},
      {"above roof",
       R"(check "flops", "bytes_read", "bytes_written" and "compute_roof", or try --roofs fresh)",
       "", [](const Record& record) { return record.roofline.above_roof; }},
  });
  return doubts;
}

std::vector<std::string> doubts_on(const Record& record) {
  std::vector<std::string> flags;
  for (const Doubt& doubt : all_doubts()) {
    if (doubt.applies_to(record)) flags.emplace_back(doubt.flag);
  }
  return flags;
}

std::optional<std::string> disturbance_of(const Record& record) {
  for (const Doubt& doubt : all_doubts()) {
    if (!doubt.disturbance.empty() && doubt.applies_to(record))
      return std::string(doubt.disturbance);
  }
  return std::nullopt;
}

}  // namespace gpubench
