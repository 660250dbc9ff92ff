// Queues, and the time that their commands take by the device's own clock.
#pragma once

#include <functional>

#include "backends/opencl/api.hpp"

namespace gpubench::opencl {

Owned<cl_command_queue> make_queue();

// `call` is a clEnqueue function that lacks only its event. Returns what that does.
cl_int enqueue(const std::function<cl_int(cl_event*)>& call);

// Between any two kinds of memory. It may return before the copy is done.
void enqueue_copy(void* target, const void* source, std::size_t bytes, void* queue);

// The commands that `work` enqueues, on whichever queues.
class Span {
 public:
  explicit Span(const std::function<void()>& work);

  // From the first one's start to the last one's end, once they have finished.
  double elapsed_us() const;

 private:
  std::vector<Owned<cl_event>> events_;
};

}  // namespace gpubench::opencl
