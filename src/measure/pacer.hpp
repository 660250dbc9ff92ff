// Sets the load on a device. Under continuous load an H100 meets its power limit within 50 ms and
// loses up to 30%, so without rests a sweep would rank kernels by their place in it.
#pragma once

#include "measure/sampler.hpp"
#include "support/channel.hpp"

namespace gpubench {

class Pacer {
 public:
  explicit Pacer(Device& device) : device_(&device) {}

  void take_rests(bool wanted) { needs_rests_ = wanted; }

  // Runs it once, to the end, and returns its wall time. The rest it earns is taken later.
  double run_once_us(const std::function<void()>& run);

  // `heartbeat` is called before each wait for the device.
  Timing time(const TimedWork& work, Load load, SamplingRule rule, double guess_us,
              const std::function<void()>& heartbeat);

 private:
  void rest() const;
  void earn_rest(double busy_us);

  Device* device_;
  bool needs_rests_ = true;
  Clock::time_point rested_at_;
};

}  // namespace gpubench
