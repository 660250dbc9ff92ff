#include "backend/compile_queue.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>

#include "support/message.hpp"

namespace gpubench {
namespace {

// Forks share it, and so take jobs without waiting for a parent that is busy measuring.
std::shared_ptr<std::atomic<std::size_t>> shared_counter() {
  using Counter = std::atomic<std::size_t>;
  void* page =
      ::mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw EnvironmentError("cannot map memory: " + last_error());
  return {new (page) Counter(0), [](Counter* counter) { ::munmap(counter, sizeof(Counter)); }};
}

}  // namespace

// Not before, so that a run may use more than the cache keeps.
CompileQueue::~CompileQueue() {
  compilers_.clear();
  if (has_compiled_) trim_cache(cache_limit_bytes_);
}

void CompileQueue::add(const Program& program) {
  for (const Build& kernel : program.kernels) add(kernel);
  if (program.host) add(*program.host);
}

void CompileQueue::add(const Build& build) {
  const auto [entry, is_new] = results_.try_emplace(cache_.key_of(build));
  if (!is_new) return;
  Result& result = entry->second;
  result.artifact = cache_.find(entry->first);
  if (!result.is_finished()) waiting_.push_back(build);
}

void CompileQueue::start() {
  const std::vector<Build> builds = std::exchange(waiting_, {});
  if (builds.empty()) return;
  has_compiled_ = true;
  const auto next = shared_counter();
  for (std::size_t left = std::min(builds.size(), usable_cpus().size()); left > 0; --left) {
    compilers_.emplace_back([&](const Channel& parent) {
      ::setpgid(0, 0);  // so that the programs which it starts are killed with it
      constexpr int behind_the_worker = 10;
      ::setpriority(PRIO_PROCESS, 0, behind_the_worker);
      for (std::size_t i = (*next)++; i < builds.size(); i = (*next)++) {
        send(parent, compile(builds[i]));
      }
    });
  }
}

CompileQueue::Result CompileQueue::compile(const Build& build) {
  Result result{cache_.key_of(build)};
  try {
    result.artifact = cache_.get(build);
  } catch (const std::exception& error) {
    result.error = ErrorEnvelope::of(error);
  }
  return result;
}

void CompileQueue::collect_one() {
  std::vector<const Channel*> channels;
  for (const Child& compiler : compilers_) channels.push_back(&compiler.channel());
  const Channel* ready = wait_for_any(channels, Seconds::max());
  if (const auto result = receive<Result>(*ready)) {
    results_[result->key] = *result;
    return;
  }
  const auto ended =
      std::ranges::find_if(compilers_, [&](const Child& one) { return &one.channel() == ready; });
  if (std::string how = ended->wait(); how != "exit code 0") last_death_ = std::move(how);
  compilers_.erase(ended);
}

Artifact CompileQueue::get(const Build& build) {
  const Result& result = results_.at(cache_.key_of(build));
  while (!result.is_finished() && !compilers_.empty()) collect_one();
  if (result.artifact) return *result.artifact;
  if (result.error) result.error->raise();
  // NVRTC may crash on a source, but only something else can kill it.
  if (!last_death_.starts_with("signal 11") && !last_death_.starts_with("signal 6"))
    throw EnvironmentError("a compiler ended with " + last_death_ +
                           "; make room, then add --resume");
  throw CaseError(Status::compile_error, "the compiler ended with " + last_death_);
}

Executable CompileQueue::get(Program program) {
  add(program);
  start();
  Executable executable;
  for (const Build& kernel : program.kernels) executable.kernels.push_back(get(kernel));
  if (program.host) executable.host = get(*program.host);
  executable.program = std::move(program);
  return executable;
}

void CompileQueue::wait_for_all() {
  while (!compilers_.empty()) collect_one();
}

}  // namespace gpubench
