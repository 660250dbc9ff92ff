// Sets the load on a device. Under continuous load an H100 meets its power limit within 50 ms and
// loses up to 30%, so without rests a sweep would rank kernels by their place in it.
#pragma once

#include <limits>

#include "measure/batch.hpp"
#include "measure/sampler.hpp"
#include "support/channel.hpp"

namespace gpubench {

class LoadController {
 public:
  LoadController(Device& device, bool is_gpu)
      : device_(&device), longest_rewarmed_us_(is_gpu ? 5e3 : 2e5) {}

  void take_rests(bool wanted) { needs_rests_ = wanted; }

  // Runs it once, to the end, and returns its wall time. The rest it earns is taken later.
  double run_once_us(const std::function<void()>& run);

  // One sample, with no check. A floor that was interrupted does not make it read short.
  double time_once_us(const RepeatedWork& work);

  // `heartbeat` is called before each wait for the device.
  Timing time(const RepeatedWork& work, Load load, SamplingRule rule, double guess_us,
              const std::function<void()>& heartbeat);

 private:
  void rest() const;
  void earn_rest(double busy_us);

  Device* device_;
  double longest_rewarmed_us_;  // a longer run refills the cache in a negligible part of its time
  bool needs_rests_ = true;
  Clock::time_point rested_at_;
  double least_floor_us_ = std::numeric_limits<double>::infinity();
};

}  // namespace gpubench
