// What the supervisor and the worker say to each other:
//
//   worker      Report with the device, before it has a context
//   supervisor  an empty message, once it is this run's turn on the device
//   supervisor  a Request          \  for each
//   worker      Reports of steps,  /  case; the last Report has the record
#pragma once

#include "compile/artifact.hpp"
#include "results/device_info.hpp"
#include "results/record.hpp"

namespace gpubench {

struct Request {
  std::size_t workload = 0;  // while this stays the same, the worker keeps buffers and reference
  std::vector<Buffer> buffers;
  std::optional<Executable> reference;
  Executable subject;
  SamplingRule sampling;
  Record record;  // to be filled in; it names the cache state and the load
  GPUBENCH_FIELDS(workload, buffers, reference, subject, sampling, record)
};

// Each step has its own deadline, and tells where a silent death or a hang happened.
struct Step {
  std::string during;    // completes "crashed ...": "in its first run"
  bool is_setup = true;  // gpubench's own work, which --timeout is not meant to limit
  bool of_reference = false;
  GPUBENCH_FIELDS(during, is_setup, of_reference)
};

struct Report {
  std::optional<DeviceInfo> device;
  std::optional<Step> step;
  std::optional<Record> record;
  std::optional<std::string> input_error;  // these two end the run
  std::optional<std::string> environment_error;
  GPUBENCH_FIELDS(device, step, record, input_error, environment_error)
};

}  // namespace gpubench
