// What the supervisor and the worker say to each other:
//
//   worker      Report with the device, before it has a context
//   supervisor  an empty message, once it is this run's turn on the device
//   supervisor  a Request          \  for each
//   worker      Reports of steps,  /  case; the last Report has the record
#pragma once

#include "backend/artifact.hpp"
#include "model/device_info.hpp"
#include "results/record.hpp"
#include "support/error_envelope.hpp"

namespace gpubench {

// Further looks at a case, each in a pass apart from its timing.
struct Inspections {
  bool counters = false;
  bool lines = false;
  bool sanitizer = false;
  GPUBENCH_FIELDS(counters, lines, sanitizer)
};

// How a case is measured.
struct Method {
  CacheState cache = CacheState::cold;
  Load load = Load::burst;
  SamplingRule sampling;
  bool rests = true;       // between bursts, on a GPU
  bool is_glance = false;  // if it looks fast, it will be measured again in full
  Inspections inspections;
  bool is_inspected = true;  // not in a race, but for its winner
  GPUBENCH_FIELDS(cache, load, sampling, rests, is_glance, inspections, is_inspected)
};

struct Request {
  std::size_t workload = 0;  // while this stays the same, the worker keeps buffers and reference
  std::vector<Buffer> buffers;
  std::optional<Executable> reference;
  Executable subject;
  Method method;
  Record record;                   // to be filled in
  bool is_lone_reference = false;  // no other case agrees with it, so it verifies nothing
  GPUBENCH_FIELDS(workload, buffers, reference, subject, method, record, is_lone_reference)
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
  std::optional<ErrorEnvelope> error;  // ends the run
  GPUBENCH_FIELDS(device, step, record, error)
};

}  // namespace gpubench
