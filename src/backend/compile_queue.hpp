// Compiles ahead of the measurements, on every core. In processes, because NVRTC's threads share
// locks: sixteen processes are half as fast again as sixteen threads.
#pragma once

#include <list>
#include <unordered_map>

#include "backend/cache.hpp"
#include "backend/eviction.hpp"
#include "support/error.hpp"
#include "support/error_envelope.hpp"
#include "support/process.hpp"

namespace gpubench {

class CompileQueue {
 public:
  explicit CompileQueue(const DeviceInfo& device) : cache_(device) {}
  CompileQueue(const CompileQueue&) = delete;
  CompileQueue& operator=(const CompileQueue&) = delete;
  ~CompileQueue();

  void add(const Program& program);
  // Begins compiling what was added, in that order, and returns at once.
  void start();

  // Waits for the program's code. Throws CaseError if it does not compile.
  Executable get(Program program);
  void wait_for_all();

 private:
  struct Result {
    std::string key;
    std::optional<Artifact> artifact;
    std::optional<ErrorEnvelope> error;

    bool is_finished() const { return artifact || error; }
    GPUBENCH_FIELDS(key, artifact, error)
  };

  void add(const Build& build);
  Result compile(const Build& build);
  void collect_one();
  Artifact get(const Build& build);

  CompileCache cache_;
  std::uintmax_t cache_limit_bytes_ = cache_limit_bytes();
  std::vector<Build> waiting_;
  std::unordered_map<std::string, Result> results_;
  std::list<Child> compilers_;
  std::string last_death_;
  bool has_compiled_ = false;
};

}  // namespace gpubench
