#include <fmt/format.h>
#include <hwy/targets.h>
#include <omp.h>
#include <unistd.h>

#include <set>

#include "backend/checkup.hpp"
#include "backends/cpu/cpu.hpp"
#include "support/library.hpp"
#include "support/process.hpp"

namespace gpubench::cpu {
namespace {

std::string model_name() {
  const std::string text = try_read_file("/proc/cpuinfo").value_or("");
  const std::size_t line = text.find("model name");
  if (line == std::string::npos) return "CPU";
  const std::size_t start = text.find(": ", line) + 2;
  return text.substr(start, text.find('\n', start) - start);
}

// Each level's size over the cores that this process may use, counting a shared cache once.
std::vector<CacheLevel> data_caches() {
  std::map<std::string, std::int64_t> bytes;
  std::set<std::string> counted;
  for (const int cpu : usable_cpus()) {
    for (int index = 0;; ++index) {
      const fs::path cache = fmt::format("/sys/devices/system/cpu/cpu{}/cache/index{}", cpu, index);
      const std::string kib = first_line_of(cache / "size");
      if (kib.empty()) break;
      const std::string name = 'l' + first_line_of(cache / "level");
      if (first_line_of(cache / "type") == "Instruction" || name > "l3") continue;
      if (counted.insert(name + ' ' + first_line_of(cache / "shared_cpu_list")).second) {
        bytes[name] += std::stoll(kib) * 1024;
      }
    }
  }
  std::vector<CacheLevel> levels;
  for (const auto& [name, size] : bytes) levels.push_back({name, size});
  return levels;
}

}  // namespace

Discovery discover() {
  DeviceInfo info;
  info.id = info.backend = "cpu";
  info.name = model_name();
  const auto targets = hwy::SupportedTargets();
  info.architecture = hwy::TargetName(targets & -targets);  // the lowest bit is the best
  info.sm_count = omp_get_max_threads();
  info.memory_bytes = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
  info.caches = data_caches();
  return {{info}, "", false};
}

std::optional<DeviceInfo> nominal(const std::string& architecture) {
  if (architecture != "cpu") return std::nullopt;
  return discover().devices.front();
}

Checkup check_up(const Discovery& /*discovery*/) {
  const std::string openblas = "libopenblas.so.0";
  return {{finding_on_part("c++", find_on_path(host_compiler()).value_or(""),
                           "for nvcc, and for host variants; install g++"),
           finding_on_part("openblas", Library(openblas) ? openblas : "",
                           "for the openblas variants; install libopenblas0")}};
}

}  // namespace gpubench::cpu
