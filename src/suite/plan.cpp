#include "suite/plan.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "model/backend_traits.hpp"
#include "model/facts.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

void add_new(std::vector<std::string>& names, const std::string& name) {
  if (!contains(names, name)) names.push_back(name);
}

void select_variants(const std::vector<std::string>& wanted, std::vector<Suite>& suites) {
  std::vector<std::string> known;
  for (Suite& suite : suites) {
    for (Variant& variant : suite.variants) {
      add_new(known, variant.name);
      variant.declares_backend = false;  // asked for by name, so its absence needs a reason
    }
    std::erase_if(suite.variants,
                  [&](const Variant& variant) { return !contains(wanted, variant.name); });
  }
  for (const std::string& name : wanted) {
    if (!contains(known, name))
      throw InputError("--variant: " + unknown_name("variant", name, known));
  }
  std::erase_if(suites, [](const Suite& suite) { return suite.variants.empty(); });
}

void set_values(const std::string& name, std::string_view values, std::vector<Suite>& suites) {
  std::vector<std::string> known;
  const auto set_in = [&](Sweep& sweep) {
    for (const std::string& other : sweep.names()) add_new(known, other);
    if (contains(sweep.names(), name)) sweep.replace_values(name, values);
  };
  for (Suite& suite : suites) {
    set_in(suite.shapes);
    for (Variant& variant : suite.variants) set_in(variant.knobs);
  }
  if (!contains(known, name)) throw InputError("--set: " + unknown_name("name", name, known));
}

std::string unmet(const Condition& condition) {
  const std::string needs = "needs " + condition.test.text();
  return condition.because.empty() ? needs : fmt::format("{} ({})", condition.because, needs);
}

// Conditions on the knobs alone say which configurations exist; the rest are left out in silence.
// A condition on the shape skips a configuration, with the reason.
class Configurations {
 public:
  Configurations(const Variant& variant, const std::vector<std::string>& shape_names,
                 const Bindings& facts) {
    std::vector<const Condition*> on_knobs;
    for (const Condition& condition : variant.where) {
      const bool uses_shape = std::ranges::any_of(shape_names, [&](const std::string& name) {
        return contains(condition.test.names(), name);
      });
      (uses_shape ? on_shape_ : on_knobs).push_back(&condition);
    }
    std::string reason;
    for (Bindings& knobs : variant.knobs.points(facts)) {
      reason = first_unmet(on_knobs, {&facts, nullptr, &knobs});
      if (reason.empty()) all_.push_back({&variant, std::move(knobs), ""});
    }
    if (all_.empty()) all_.push_back({&variant, {}, reason});
  }

  Configurations(const Variant& variant, std::string skip_reason)
      : all_{{&variant, {}, std::move(skip_reason)}} {}

  std::size_t size() const { return all_.size(); }

  std::vector<Configuration> at(const Workload& workload) const {
    std::vector<Configuration> cases = all_;
    for (Configuration& one : cases) {
      if (!one.skip_reason.empty()) continue;
      one.skip_reason = first_unmet(on_shape_, {&workload.facts, &workload.shape, &one.knobs});
      if (one.skip_reason.empty()) program_of(workload, one);
    }
    return cases;
  }

 private:
  static std::string first_unmet(const std::vector<const Condition*>& conditions,
                                 const Scope& scope) {
    for (const Condition* condition : conditions) {
      if (!condition->test.holds(scope)) return unmet(*condition);
    }
    return "";
  }

  std::vector<const Condition*> on_shape_;
  std::vector<Configuration> all_;
};

// Names every back end for which `variants` has one called `name`.
std::string wrong_device(const std::string& name, std::span<const Variant> variants,
                         const DeviceInfo& device) {
  std::vector<std::string> hardware;
  for (const Variant& variant : variants) {
    if (variant.name == name) add_new(hardware, traits_of(variant.backend).hardware);
  }
  return fmt::format("needs {}, and this run is on {}", join(hardware, " or "), device.id);
}

// The host's ladder and the GPUs' are apart, but a rung that one GPU lacks is worth a line.
bool is_missed(const Variant& variant, const DeviceInfo& device) {
  return !variant.declares_backend || (traits_of(variant.backend).launches_kernels() &&
                                       traits_of(device.backend).launches_kernels());
}

std::vector<Configurations> variants_for(const Suite& suite, const DeviceInfo& device) {
  std::vector<std::string> listed;
  for (const Variant& variant : suite.variants) {
    if (variant.runs_on(device.backend)) listed.push_back(variant.name);
  }
  const bool any_runs_here = !listed.empty();
  std::vector<Configurations> variants;
  for (const Variant& variant : suite.variants) {
    if (variant.runs_on(device.backend)) {
      variants.emplace_back(variant, suite.shapes.names(), facts_of(device));
    } else if (!contains(listed, variant.name) && (!any_runs_here || is_missed(variant, device))) {
      listed.push_back(variant.name);
      variants.emplace_back(variant, wrong_device(variant.name, suite.variants, device));
    }
  }
  return variants;
}

// The device's own reference, then one for the CPU, which can check any device.
std::vector<Configurations> references_for(const Suite& suite, const DeviceInfo& device) {
  std::vector<Configurations> candidates;
  for (const std::string& backend : {device.backend, host_traits().name}) {
    for (const Variant& variant : suite.references) {
      if (variant.runs_on(backend))
        candidates.emplace_back(variant, suite.shapes.names(), facts_of(device));
    }
  }
  if (candidates.empty() && !suite.references.empty()) {
    const Variant& first = suite.references.front();
    candidates.emplace_back(first, wrong_device(first.name, suite.references, device));
  }
  return candidates;
}

// The first that can run, or else the first with its reason.
void choose_reference(std::span<const Configurations> candidates, Workload& workload) {
  for (const Configurations& candidate : candidates) {
    for (const Configuration& one : candidate.at(workload)) {
      if (!workload.reference || one.skip_reason.empty()) workload.reference = one;
      if (one.skip_reason.empty()) return;
    }
  }
}

// An answer from a file is independent of the reference.
bool is_reference(const Workload& workload, const Configuration& one) {
  const auto is_from_reference = [](const Buffer& buffer) {
    return is_written(buffer.role) && buffer.expected_file.empty();
  };
  return workload.reference && workload.reference->variant->name == one.variant->name &&
         workload.reference->variant->backend == one.variant->backend &&
         workload.reference->knobs == one.knobs &&
         std::ranges::any_of(workload.instance.buffers, is_from_reference);
}

class Planner {
 public:
  explicit Planner(const DeviceInfo& device) : device_(device), facts_(facts_of(device)) {}

  void add(const Suite& suite) {
    const std::vector<Configurations> variants = variants_for(suite, device_);
    const std::vector<Configurations> references = references_for(suite, device_);
    std::vector<Bindings> shapes = suite.shapes.points(facts_);
    for (const Configurations& variant : variants) size_ += variant.size() * shapes.size();
    if (size_ > max_cases) {
      throw InputError(fmt::format("{}: the plan would pass {} cases; sweep fewer shapes or knobs",
                                   suite.problem.name, max_cases));
    }
    for (Bindings& shape : shapes) {
      Workload workload{&suite, device_.backend, facts_, std::move(shape), {}, {}, {}};
      workload.instance = instantiate(suite.problem, {&facts_, &workload.shape});
      choose_reference(references, workload);
      workload.has_only_its_reference =
          !suite.is_builtin && variants.size() == 1 && variants.front().size() == 1;
      for (const Configurations& variant : variants) {
        for (Configuration& one : variant.at(workload)) {
          if (is_new(workload, one)) workload.cases.push_back(std::move(one));
        }
      }
      plan_.push_back(std::move(workload));
    }
  }

  Plan take() {
    for (Workload& workload : plan_) {
      std::erase_if(workload.cases, [&](const Configuration& one) {
        return !one.skip_reason.empty() && planned_.at(identity_of(workload, one)).runs;
      });
    }
    std::erase_if(plan_, [](const Workload& workload) { return workload.cases.empty(); });
    return std::move(plan_);
  }

 private:
  struct Origin {
    const Suite* suite;
    const Variant* variant;
    bool runs;
  };

  static std::string identity_of(const Workload& workload, const Configuration& one) {
    return case_identity(workload.suite->problem.name, workload.shape, one.variant->name,
                         one.knobs);
  }

  // All that decides what a case does, without where it was written.
  static std::string meaning_of(Origin origin, const Workload& workload, const Bindings& knobs) {
    const Scope scope{&workload.facts, &workload.shape, &knobs};
    Program program = instantiate(*origin.variant, scope, workload.backend);
    if (program.launch) program.launch->place.clear();
    return dump(program) + dump(instantiate(origin.suite->problem, scope).buffers);
  }

  bool is_new(const Workload& workload, const Configuration& one) {
    const Variant& variant = *one.variant;
    const Origin origin{workload.suite, &variant, one.skip_reason.empty()};
    const auto [entry, added] = planned_.try_emplace(identity_of(workload, one), origin);
    if (added || !origin.runs) return added;
    if (!entry->second.runs) {
      entry->second = origin;  // take() drops the skipped one
      return true;
    }
    if (meaning_of(origin, workload, one.knobs) == meaning_of(entry->second, workload, one.knobs))
      return false;
    throw InputError(
        fmt::format("{}: \"{}\" is also other code for the same case, at {}; rename one",
                    variant.place, variant.name, entry->second.variant->place));
  }

  const DeviceInfo& device_;
  Bindings facts_;
  Plan plan_;
  std::size_t size_ = 0;
  std::unordered_map<std::string, Origin> planned_;
};

}  // namespace

void narrow(std::vector<Suite>& suites, const Selection& selection) {
  if (!selection.variants.empty()) select_variants(selection.variants, suites);
  std::vector<std::string> names;
  for (const std::string& text : selection.overrides) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      throw InputError(fmt::format("--set {}: write a name and values, as in n=1024,2048", text));
    }
    const std::string name = text.substr(0, equals);
    if (contains(names, name)) {
      throw InputError(fmt::format("--set {0} is repeated; list its values once: {0}=1,2", name));
    }
    names.push_back(name);
    set_values(name, text.substr(equals + 1), suites);
  }
}

Plan make_plan(std::span<const Suite> suites, const DeviceInfo& device) {
  Planner planner(device);
  for (const Suite& suite : suites) planner.add(suite);
  return planner.take();
}

std::size_t count_cases(const Plan& plan) {
  std::size_t count = 0;
  for (const Workload& workload : plan) count += workload.cases.size();
  return count;
}

Program program_of(const Workload& workload, const Configuration& configuration) {
  return instantiate(*configuration.variant,
                     {&workload.facts, &workload.shape, &configuration.knobs}, workload.backend);
}

Record blank_record(const Workload& workload, const Configuration& configuration) {
  const Variant& variant = *configuration.variant;
  Record record;
  record.problem = workload.suite->problem.name;
  record.shape = workload.shape;
  record.variant = variant.name;
  record.knobs = configuration.knobs;
  record.vendor = variant.vendor;
  record.reference = is_reference(workload, configuration);
  record.inputs = describe_inputs(workload.instance.buffers);
  record.flops = workload.instance.flops;
  const Traffic& bytes = workload.instance.bytes;
  record.bytes = bytes.total();
  record.bytes_read = bytes.read;
  record.bytes_written = bytes.written;
  record.bytes_in_place = bytes.in_place;
  record.crosses_link =
      variant.memory != Memory::device && traits_of(workload.backend).launches_kernels();
  record.roofline.compute_roof = variant.compute_roof;
  record.roofline.products = variant.products;
  return record;
}

}  // namespace gpubench
