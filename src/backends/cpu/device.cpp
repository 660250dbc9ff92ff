#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <ctime>
#include <sstream>
#include <thread>

#include "backends/cpu/cpu.hpp"
#include "backends/cpu/elements.hpp"
#include "backends/cpu/stopwatch.hpp"
#include "support/process.hpp"

namespace gpubench::cpu {
namespace {

std::int64_t available_bytes() {
  const std::string text = try_read_file("/proc/meminfo").value_or("");
  constexpr std::string_view key = "MemAvailable:";
  const std::size_t line = text.find(key);
  return line == std::string::npos ? INT64_MAX : std::stoll(text.substr(line + key.size())) * 1024;
}

// Time that this process's cores have spent on other processes, up to a constant.
double foreign_cpu_seconds() {
  std::istringstream lines(try_read_file("/proc/stat").value_or(""));
  const std::vector<int> cpus = usable_cpus();
  long ticks = 0;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    std::string name;
    std::array<long, 3> busy{};  // user, nice, system
    fields >> name >> busy[0] >> busy[1] >> busy[2];
    if (name.starts_with("cpu") && name != "cpu" &&
        std::ranges::binary_search(cpus, std::stoi(name.substr(3)))) {
      ticks += busy[0] + busy[1] + busy[2];
    }
  }
  return static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK)) -
         static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

// With plain threads, because OpenMP's spin on afterwards and would slow a variant that brings its
// own, as OpenBLAS does. `body` is told its thread's number and how many there are.
void on_each_core(const std::function<void(std::int64_t, std::int64_t)>& body) {
  const std::vector<int> cpus = usable_cpus();
  std::vector<std::jthread> threads;
  for (const int cpu : cpus) {
    threads.emplace_back([&, cpu, number = std::ssize(threads)] {
      cpu_set_t only;
      CPU_ZERO(&only);
      CPU_SET(cpu, &only);
      ::sched_setaffinity(0, sizeof only, &only);
      body(number, std::ssize(cpus));
    });
  }
}

// Each mispredicted branch takes the place of one that was learnt.
void take_random_branches(std::int64_t /*thread*/, std::int64_t /*threads*/) {
  constexpr Index words = 1 << 14;
  const Bits seed = Clock::now().time_since_epoch().count();
  for (Index word = 0; word < words; ++word) {
    const Bits bits = random_word(seed, word);
#pragma GCC unroll 64
    for (int bit = 0; bit < 64; ++bit) {
      if ((bits >> bit & 1) != 0) asm volatile("nop");
    }
  }
}

class Cpu : public Device {
 public:
  explicit Cpu(const DeviceInfo& info) {
    for (const CacheLevel& cache : info.caches) flush_bytes_ += 2 * cache.bytes;
  }

  Allocation allocate(std::int64_t bytes, Memory /*memory*/) override {
    // Linux would grant more than it has, and kill the process later.
    const std::int64_t available = available_bytes();
    void* address = bytes > available ? MAP_FAILED
                                      : ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (address == MAP_FAILED) throw out_of_memory(bytes, available);
    ::madvise(address, bytes, MADV_HUGEPAGE);
    // Touch it now, so that the next allocation sees what is really left; in parallel, so that
    // each page lies near the core that will use it.
#pragma omp parallel for if (bytes >= worth_threads * page_bytes)
    for (std::int64_t at = 0; at < bytes; at += page_bytes) static_cast<char*>(address)[at] = 1;
    return {address, [bytes](void* mapped) { ::munmap(mapped, bytes); }};
  }

  void copy(const Array& target, const Array& source) override {
    std::memcpy(address_of(target), address_of(source), bytes_of(source));
  }

  void fill(const Array& target, const Contents& contents) override {
    fill_elements(target, contents);
  }
  BinadeCounts count_binades(const Array& array) override { return binades_in(array); }
  void queue_comparison(const Array& actual, const Contents& expected,
                        const Tolerance& tolerance) override {
    compared_.push_back(compare_elements(actual, expected, tolerance));
  }
  std::vector<Discrepancy> collect_comparisons() override { return std::exchange(compared_, {}); }

  std::shared_ptr<LoadedKernel> load(const Artifact& /*artifact*/) override {
    throw CaseError(Status::skipped, "the CPU cannot launch kernels");
  }
  Queue queue() override { return nullptr; }
  void finish() override {}

  void forget_branches() override { on_each_core(take_random_branches); }

  Spans time(const TimedWork& work, int count) override {
    TimedWork staged = work;
    staged.before = [&](int place) {
      work.before(place);
      if (work.cache == CacheState::cold) flush_caches(work.pattern.bytes);
    };
    const auto nothing = [](auto...) {};
    return {time_runs_us(staged, count), time_runs_us({nothing, nothing, nothing}, count)};
  }

  Counters count(const TimedWork& /*work*/) override {
    throw EnvironmentError(
        "gpubench reads no counters on the CPU\n  wrap it in `perf stat`, or use a GPU");
  }
  void show_to_profiler(const TimedWork& /*work*/) override {}

  // Others count as the cores they kept busy. The kernel tallies in ticks, hence the allowance.
  Telemetry telemetry() override {
    constexpr double allowance_seconds = 0.04;
    const double now = foreign_cpu_seconds();
    const double foreign = now - std::exchange(foreign_seconds_, now) - allowance_seconds;
    const double cores = foreign / seconds_since(std::exchange(last_reading_, Clock::now()));
    Telemetry telemetry;
    telemetry.other_processes = std::max(0, static_cast<int>(std::ceil(cores - 0.2)));
    return telemetry;
  }

 private:
  static constexpr std::int64_t page_bytes = 4096;

  // Twice the caches' size, a share on each core. A tile is a cache line.
  void flush_caches(const Traffic& traffic) {
    if (flush_bytes_ == 0) return;
    if (!flush_) flush_ = allocate(flush_bytes_, Memory::device);
    on_each_core([&](std::int64_t thread, std::int64_t threads) {
      constexpr int line_bytes = 64;
      const std::int64_t lines = flush_bytes_ / line_bytes / threads;
      const FlushMix mix(traffic, lines);
      // A store reads its line too, so updating and writing are the same here.
      auto* clean = static_cast<volatile char*>(flush_.get()) + thread * lines * line_bytes;
      auto* dirty = clean + mix.read * line_bytes;
      for (std::int64_t line = 0, due = 0; line < lines; ++line) {
        due += mix.read;
        if (due >= lines) {
          due -= lines;
          [[maybe_unused]] const char value = *std::exchange(clean, clean + line_bytes);
        } else {
          *std::exchange(dirty, dirty + line_bytes) = 0;
        }
      }
    });
  }

  std::vector<Discrepancy> compared_;
  std::int64_t flush_bytes_ = 0;
  Allocation flush_;
  double foreign_seconds_ = foreign_cpu_seconds();
  Clock::time_point last_reading_ = Clock::now();
};

}  // namespace

std::unique_ptr<Device> open(const DeviceInfo& info) { return std::make_unique<Cpu>(info); }

}  // namespace gpubench::cpu
