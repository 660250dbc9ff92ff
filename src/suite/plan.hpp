// From suites to the cases that one device will run, in the order it will run them.
#pragma once

#include "model/device_info.hpp"
#include "results/record.hpp"
#include "suite/suite.hpp"

namespace gpubench {

struct Selection {
  std::vector<std::string> variants;   // --variant; none means all
  std::vector<std::string> overrides;  // --set NAME=VALUES
};

// Needs no device, so that a typing error is reported before one is opened.
void narrow(std::vector<Suite>& suites, const Selection& selection);

struct Configuration {
  const Variant* variant = nullptr;
  Bindings knobs;
  std::string skip_reason;  // empty if it can run
};

// A problem at one shape. Its cases share their inputs and their reference.
struct Workload {
  const Suite* suite = nullptr;
  std::string backend;
  Bindings facts;
  Bindings shape;
  Instance instance;
  std::optional<Configuration> reference;
  std::vector<Configuration> cases;
  bool has_only_its_reference = false;  // as planned: shards and --resume take cases out later
};

// Points into the suites that it was made from.
using Plan = std::vector<Workload>;

// Evaluates every expression of every case, so that none can fail once work has begun.
Plan make_plan(std::span<const Suite> suites, const DeviceInfo& device);

// Visits each workload's reference, then its cases.
template <class Visit>
void for_each_case(const Plan& plan, Visit visit) {
  for (const Workload& workload : plan) {
    if (workload.reference) visit(workload, *workload.reference);
    for (const Configuration& configuration : workload.cases) visit(workload, configuration);
  }
}

// Takes out the cases that `is_unwanted`, and the workloads that this leaves empty.
template <class Test>
void drop_cases(Plan& plan, Test is_unwanted) {
  for (Workload& workload : plan) {
    std::erase_if(workload.cases,
                  [&](const Configuration& one) { return is_unwanted(workload, one); });
  }
  std::erase_if(plan, [](const Workload& workload) { return workload.cases.empty(); });
}

std::size_t count_cases(const Plan& plan);
Program program_of(const Workload& workload, const Configuration& configuration);

// All that is known of a case before it runs.
Record blank_record(const Workload& workload, const Configuration& configuration);

}  // namespace gpubench
