// Checked calls into OpenCL, and owners for its handles.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <vector>

#include "model/device_info.hpp"
#include "support/library.hpp"

// An OpenCL function, looked up once. Linking the loader would keep gpubench from starting on a
// machine without one.
#define GPUBENCH_CL(name)                                                              \
  ([] {                                                                                \
    static auto* const function = GPUBENCH_FUNCTION(gpubench::opencl::loader(), name); \
    return function;                                                                   \
  }())

namespace gpubench::opencl {

const Library& loader();

// Throws CaseError: `skipped` if the device merely refused, `crashed` otherwise.
void check(cl_int result);

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

// Calls a clCreate function, whose last parameter takes the error.
template <class Handle, class... Parameters, class... Arguments>
Owned<Handle> create(Handle (*make)(Parameters...), cl_int (*release)(Handle),
                     Arguments... arguments) {
  cl_int result = CL_SUCCESS;
  Handle handle = make(arguments..., &result);
  check(result);
  return {handle, release};
}

// These two call a clGet...Info function, whose last three parameters take the answer.
template <class Answer, class Query, class... Arguments>
Answer ask(Query query, Arguments... arguments) {
  Answer answer{};
  check(query(arguments..., sizeof answer, &answer, nullptr));
  return answer;
}

template <class Query, class... Arguments>
std::string ask_text(Query query, Arguments... arguments) {
  std::size_t size = 0;
  check(query(arguments..., 0, nullptr, &size));
  std::string text(size, '\0');
  check(query(arguments..., size, text.data(), nullptr));
  return text.erase(text.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
}

// Of every platform, GPUs first. A device's place here is the N of opencl:N.
std::vector<cl_device_id> all_devices();

// As in CUDA, a process chooses its device once, and later calls mean that one.
void select_device(const DeviceInfo& info);
cl_device_id current_device();
cl_context current_context();

template <class Answer>
Answer device_fact(cl_device_info which, cl_device_id device = current_device()) {
  return ask<Answer>(GPUBENCH_CL(clGetDeviceInfo), device, which);
}

bool is_gpu(cl_device_id device);

}  // namespace gpubench::opencl
