#include "run/supervisor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmath>
#include <thread>

#include "backend/backend.hpp"
#include "support/message.hpp"
#include "support/streams.hpp"

namespace gpubench {
namespace {

// Beyond --timeout, for making a context, filling gigabytes or loading cuBLAS.
constexpr double setup_seconds = 30;

// In /tmp itself, whatever TMPDIR says, since every user's runs must meet at the same file.
Descriptor open_lock_file(const std::string& uuid) {
  const std::string path = fmt::format("/tmp/gpubench-{}.lock", uuid);
  constexpr int flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  Descriptor created(::open(path.c_str(), flags | O_CREAT | O_EXCL, 0444));
  if (!created) return Descriptor(::open(path.c_str(), flags));
  ::fchmod(created.get(), 0444);
  return created;
}

}  // namespace

Supervisor::Supervisor(const std::string& device_choice, double timeout_seconds)
    : timeout_seconds_(timeout_seconds) {
  start_worker(device_choice);
}

// Killing is sooner, but a profiler writes its results as the worker exits.
Supervisor::~Supervisor() {
  if (worker_ && under_profiler() && std::uncaught_exceptions() == 0) worker_->dismiss();
}

void Supervisor::start_worker(const std::string& device_choice) {
  const Child& worker = worker_.emplace([&](const Channel& channel) {
    ::dup2(printed_.descriptor(), STDOUT_FILENO);
    const int inherited = ::dup(channel.descriptor());  // the original closes on exec
    exec_program(std::array<std::string, 4>{"/proc/self/exe", "worker", std::to_string(inherited),
                                            device_choice});
  });
  try {
    device_ = next_report({"while it looked for devices"}).device.value_or(DeviceInfo());
  } catch (const CaseError& error) {
    throw EnvironmentError(fmt::format("the worker did not start: {}", error.what()));
  }
  if (!turn_ && !device_.uuid.empty()) wait_for_turn();
  worker.channel().send("");
}

void Supervisor::wait_for_turn() {
  turn_ = open_lock_file(device_.uuid);
  for (bool told = false; !try_to_lock(turn_);) {
    if (!std::exchange(told, true))
      print_note(fmt::format("waiting for another gpubench run on {}", device_.id));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    throw_if_interrupted();
  }
}

Report Supervisor::next_report(const Step& step) {
  if (!worker_) throw std::logic_error("no worker");
  const double patience =
      under_profiler() ? INFINITY : timeout_seconds_ + (step.is_setup ? setup_seconds : 0);
  if (wait_for_any(std::array{&worker_->channel()}, Seconds(patience)) == nullptr) {
    throw CaseError(Status::timed_out,
                    fmt::format("no end after {:g} s {}; if it is just slow, raise --timeout",
                                patience, step.during));
  }
  std::optional<Report> report = receive<Report>(worker_->channel());
  if (!report) throw CaseError(Status::crashed, fmt::format("{} {}", worker_->wait(), step.during));
  if (report->error) report->error->raise();
  return std::move(*report);
}

Supervisor::Outcome Supervisor::measure(const Request& request) {
  if (!worker_) start_worker(device_.id);
  if (worker_) send(worker_->channel(), request);
  Step step{"while the device was opened"};
  Record record = request.record;
  try {
    Report report = next_report(step);
    for (; report.step; report = next_report(step)) step = *report.step;
    record = std::move(report.record).value_or(record);
    if (record.status == Status::crashed)
      record.reason = record.reason.value_or("") + ' ' + step.during;
  } catch (const CaseError& error) {
    record.status = error.status;
    record.reason = error.what();
  }
  if (record.status == Status::crashed || record.status == Status::timed_out) worker_.reset();
  printed_.show_once(record);
  return {std::move(record), step.of_reference};
}

}  // namespace gpubench
