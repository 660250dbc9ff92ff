// Keeps a worker: hands it one case at a time, watches the deadline, and replaces it when it dies.
#pragma once

#include "measure/printed_text.hpp"
#include "measure/protocol.hpp"
#include "support/process.hpp"

namespace gpubench {

class Supervisor {
 public:
  // Returns once the device is known and no other gpubench is using it. The worker opens it
  // meanwhile.
  Supervisor(const std::string& device_choice, double timeout_seconds);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  const DeviceInfo& device() const { return device_; }

  struct Outcome {
    Record record;
    bool of_reference;  // the status and reason are the reference's: the case itself never ran
  };
  Outcome measure(const Request& request);

 private:
  void start_worker(const std::string& device_choice);
  void wait_for_turn();
  Report next_report(const Step& step);

  double timeout_seconds_;
  DeviceInfo device_;
  PrintedText printed_;
  Descriptor turn_;  // released after the worker has gone
  std::optional<Child> worker_;
};

}  // namespace gpubench
