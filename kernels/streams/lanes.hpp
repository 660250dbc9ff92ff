// Several streams that act as one piece of work on another: they start after what is already
// queued there, and what is queued there next waits for all of them.
#pragma once

#include <gpubench/variant.hpp>
#include <vector>

#include "backend/queues.hpp"

namespace gpubench {

inline const Queues& queues_of(const Case& c) { return queues_of(c.text("backend")); }

class Lanes {
 public:
  Lanes(const Case& c, std::int64_t count) : queues_(&queues_of(c)) {
    while (std::ssize(streams_) < count) streams_.push_back(queues_->make());
  }

  // Numbers past the last lane wrap around.
  Stream operator[](std::int64_t number) const {
    return static_cast<Stream>(streams_[number % streams_.size()].get());
  }

  template <class QueueWork>
  void within(Stream parent, QueueWork queue_work) const {
    for (const auto& lane : streams_) queues_->order(parent, lane.get());
    queue_work();
    for (const auto& lane : streams_) queues_->order(lane.get(), parent);
  }

 private:
  const Queues* queues_;
  std::vector<std::shared_ptr<void>> streams_;
};

}  // namespace gpubench
