#include "backends/cuda/metrics.hpp"

#include <algorithm>
#include <functional>
#include <span>

namespace gpubench::cuda {
namespace {

// Reads a metric by its base name; 0 if the chip lacks it.
using Read = std::function<double(const std::string&)>;

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

std::map<std::string, double> count_flops(const Read& read) {
  const auto plain = [&](const std::string& prefix) {
    const auto executed = [&](const char* operation) {
      return read("smsp__sass_thread_inst_executed_op_" + prefix + operation + "_pred_on");
    };
    return executed("add") + executed("mul") + 2 * executed("fma");
  };
  // Chips differ in whether they split a type by what it is summed in.
  const auto tensor = [&](const std::string& type) {
    const std::string name = "sm__ops_path_tensor_src_" + type;
    return std::max(read(name), read(name + "_dst_fp32") + read(name + "_dst_fp16"));
  };
  std::map<std::string, double> flops = {{"fp64", plain("d")},
                                         {"fp32", plain("f")},
                                         {"fp16", 2 * plain("h")},  // two lanes each
                                         {"fp64_tensor", tensor("fp64")},
                                         {"tf32_tensor", tensor("tf32")},
                                         {"fp16_tensor", tensor("fp16") + tensor("fp16_bf16_tf32")},
                                         {"bf16_tensor", tensor("bf16")},
                                         {"fp8_tensor", tensor("fp8") + tensor("fp4_fp6_fp8")},
                                         {"int8_tensor", tensor("int8")}};
  std::erase_if(flops, [](const auto& entry) { return entry.second == 0; });
  return flops;
}

Accesses global_accesses(const Read& read, const std::string& operation) {
  const double requests = read("smsp__sass_inst_executed_op_global_" + operation);
  return {requests,
          ratio(read("smsp__sass_l1tex_t_sectors_pipe_lsu_mem_global_op_" + operation), requests),
          ratio(read("smsp__sass_data_bytes_mem_global_op_" + operation) / 32, requests)};
}

std::map<std::string, double> leading_stalls(const Read& read, double warp_cycles) {
  std::vector<std::pair<double, std::string>> shares;
  for (const std::string reason :
       {"barrier", "drain", "gmma", "lg_throttle", "long_scoreboard", "math_pipe_throttle",
        "mio_throttle", "no_instruction", "short_scoreboard", "wait"}) {
    shares.emplace_back(ratio(read("smsp__warps_issue_stalled_" + reason), warp_cycles), reason);
  }
  std::ranges::sort(shares, std::greater());
  std::map<std::string, double> leading;
  for (const auto& [share, reason] : std::span(shares).first(3)) {
    if (share > 0) leading[reason] = share;
  }
  return leading;
}

Counters counters_from(const Read& read, int warps_per_sm) {
  Counters counters;
  counters.flops = count_flops(read);
  counters.shared_wavefronts = read("l1tex__data_pipe_lsu_wavefronts_mem_shared");
  counters.bank_conflicts = read("l1tex__data_bank_conflicts_pipe_lsu_mem_shared");
  // L1 and shared memory share one path of 128 bytes a clock, and a pass takes all of it.
  counters.bytes = {{"l1", 128 * read("l1tex__data_pipe_lsu_wavefronts")},
                    {"l2", read("lts__t_bytes")},
                    {"dram", read("dram__bytes")}};
  counters.loads = global_accesses(read, "ld");
  counters.stores = global_accesses(read, "st");
  counters.local_sectors = read("smsp__sass_sectors_mem_local");
  const double warp_cycles = read("smsp__warps_active");
  counters.achieved_occupancy = ratio(warp_cycles, read("sm__cycles_active") * warps_per_sm);
  counters.stalls = leading_stalls(read, warp_cycles);
  return counters;
}

}  // namespace

Counters count_all(const std::set<std::string>& available, const CountMetrics& count,
                   int warps_per_sm, bool& with_tensor) {
  const std::string tensor_activity = "sm__pipe_tensor_cycles_active";
  with_tensor = with_tensor || !available.contains(tensor_activity);

  // The metrics to read are found by a dry run of their interpretation, so the two cannot disagree.
  std::vector<std::string> metrics;
  const Read note = [&](const std::string& name) {
    if (available.contains(name) && (with_tensor || !name.starts_with("sm__ops_path_tensor")))
      metrics.push_back(name + ".sum");
    return 0.0;
  };
  counters_from(note, warps_per_sm);
  if (!with_tensor) note(tensor_activity);

  MetricValues values = count(metrics);
  const Read read = [&](const std::string& name) { return values[name + ".sum"]; };
  if (with_tensor || read(tensor_activity) == 0) return counters_from(read, warps_per_sm);
  with_tensor = true;
  return count_all(available, count, warps_per_sm, with_tensor);
}

}  // namespace gpubench::cuda
