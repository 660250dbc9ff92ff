#include "backends/opencl/commands.hpp"

#include <cstring>
#include <utility>

#include "backend/queues.hpp"
#include "backends/opencl/memory.hpp"
#include "backends/opencl/opencl.hpp"

namespace gpubench::opencl {
namespace {

// Set while a Span is being made.
std::optional<std::vector<Owned<cl_event>>>& recording() {
  static std::optional<std::vector<Owned<cl_event>>> events;
  return events;
}

void order(void* first, void* second) {
  cl_event event = nullptr;
  auto* const earlier = static_cast<cl_command_queue>(first);
  check(GPUBENCH_CL(clEnqueueMarkerWithWaitList)(earlier, 0, nullptr, &event));
  const Owned<cl_event> marker(event, GPUBENCH_CL(clReleaseEvent));
  check(GPUBENCH_CL(clFlush)(earlier));  // a queue may wait only for what has been submitted
  check(GPUBENCH_CL(clEnqueueBarrierWithWaitList)(static_cast<cl_command_queue>(second), 1, &event,
                                                  nullptr));
}

}  // namespace

const Queues queues{[]() -> std::shared_ptr<void> { return make_queue(); }, order, enqueue_copy};

Owned<cl_command_queue> make_queue() {
  return create(GPUBENCH_CL(clCreateCommandQueue), GPUBENCH_CL(clReleaseCommandQueue),
                current_context(), current_device(), CL_QUEUE_PROFILING_ENABLE);
}

cl_int enqueue(const std::function<cl_int(cl_event*)>& call) {
  cl_event event = nullptr;
  const cl_int result = call(recording() ? &event : nullptr);
  if (event != nullptr) recording()->emplace_back(event, GPUBENCH_CL(clReleaseEvent));
  return result;
}

void enqueue_copy(void* target, const void* source, std::size_t bytes, void* queue) {
  if (bytes == 0) return;
  auto* const on = static_cast<cl_command_queue>(queue);
  const std::optional<Place> to = place_of(target);
  const std::optional<Place> from = place_of(source);
  if (!to && !from) {
    check(GPUBENCH_CL(clFinish)(on));
    std::memcpy(target, source, bytes);
    return;
  }
  check(enqueue([&](cl_event* event) {
    if (to && from) {
      return GPUBENCH_CL(clEnqueueCopyBuffer)(on, from->buffer, to->buffer, from->offset_bytes,
                                              to->offset_bytes, bytes, 0, nullptr, event);
    }
    return to ? GPUBENCH_CL(clEnqueueWriteBuffer)(on, to->buffer, CL_FALSE, to->offset_bytes, bytes,
                                                  source, 0, nullptr, event)
              : GPUBENCH_CL(clEnqueueReadBuffer)(on, from->buffer, CL_FALSE, from->offset_bytes,
                                                 bytes, target, 0, nullptr, event);
  }));
}

Span::Span(const std::function<void()>& work) {
  const std::shared_ptr<void> stop(nullptr, [](void* /*none*/) { recording().reset(); });
  recording().emplace();
  work();
  events_ = std::move(*recording());
}

double Span::elapsed_us() const {
  cl_ulong start_ns = CL_ULONG_MAX;
  cl_ulong end_ns = 0;
  for (const Owned<cl_event>& event : events_) {
    const auto time_ns = [&](cl_profiling_info which) {
      return ask<cl_ulong>(GPUBENCH_CL(clGetEventProfilingInfo), event.get(), which);
    };
    start_ns = std::min(start_ns, time_ns(CL_PROFILING_COMMAND_START));
    end_ns = std::max(end_ns, time_ns(CL_PROFILING_COMMAND_END));
  }
  return end_ns > start_ns ? static_cast<double>(end_ns - start_ns) / 1e3 : 0;
}

}  // namespace gpubench::opencl
