// Made-up runs with roofs, for the tests of reports.
#pragma once

#include "results/roofline.hpp"
#include "runs.hpp"

namespace gpubench {

inline DeviceInfo gpu_with_roofs() {
  DeviceInfo device = gpu_named("H100");
  device.caches = {{"l2", 1 << 20}};
  device.roofs = {{{"dram", 3000}, {"dram_copy", 2900}, {"l2", 9000}, {"shared", 30000}},
                  {{"fp32", 60000}, {"fp64", 30000}, {"tf32_tensor", 480000}}};
  return device;
}

inline Record sized(Record record, const std::string& problem, std::int64_t n) {
  record.problem = problem;
  record.shape = {{"n", n}};
  record.bytes = record.bytes_read = 12.0 * n * n;
  if (problem != "transpose") record.flops = 2.0 * n * n * n;
  if (const auto time_us = record.time_us)
    record.samples_us = {0.99 * *time_us, *time_us, *time_us, 1.01 * *time_us, 9 * *time_us};
  record.vendor = record.variant == "vendor";
  place_on_roofline(record, gpu_with_roofs());
  return record;
}

inline Record matmul(const std::string& variant, std::int64_t n, double gflops,
                     Bindings knobs = {}) {
  return sized(timed(variant, 2e-3 * n * n * n / gflops, std::move(knobs)), "matmul", n);
}

inline Record transpose(const std::string& variant, std::int64_t n, double gbps) {
  return sized(timed(variant, 12e-3 * n * n / gbps), "transpose", n);
}

inline Record with_counters(Record record) {
  record.measured = {record.gflops.value_or(1000), "fp32", {{"dram", 100}, {"l2", 10}, {"l1", 1}}};
  std::tie(record.measured->bound, record.measured->fraction) = std::pair("l1", 0.25);
  record.diagnosis = "uncoalesced loads";
  return record;
}

inline Run run_with_roofs(std::vector<Record> records) {
  Run run = run_of(std::move(records));
  run.devices = {gpu_with_roofs()};
  run.environment["system"] = "Linux x86_64";
  return run;
}

// Two problems at two sizes, with a sweep of two knobs, a failure and a skip.
inline Run ladders() {
  std::vector<Record> records;
  for (const std::int64_t n : {1000, 2000}) {
    records.push_back(matmul("naive", n, 600));
    for (const std::int64_t tile : {8, 16}) {
      for (const std::int64_t depth : {1, 3})
        records.push_back(
            matmul("tiled", n, 500.0 * tile * depth, {{"TILE", tile}, {"DEPTH", depth}}));
    }
    records.push_back(matmul("vendor", n, 48000));
    records.push_back(transpose("strided", n, 300));
    records.push_back(transpose("padded", n, 2700));
  }
  records.push_back(sized(ended("broken", Status::wrong), "matmul", 2000));
  records.push_back(sized(ended("huge", Status::skipped), "matmul", 2000));
  return run_with_roofs(records);
}

}  // namespace gpubench
