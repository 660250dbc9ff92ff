// gpubench's side of the boundary in <gpubench/variant.hpp>.
#include <fmt/format.h>

#include <list>

#include "backend/builtin.hpp"
#include "backend/runnable.hpp"
#include "model/facts.hpp"
#include "support/library.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Answers a variant's questions, and owns what it offers. An error waits in `failure_` until the
// variant has returned, since it must not unwind through another compiler's frames.
class Host {
 public:
  Host(Executable executable, VariantContext context)
      : executable_(std::move(executable)),
        setting_(std::move(context)),
        values_(executable_.program.knobs) {
    std::ranges::copy(executable_.program.shape, std::back_inserter(values_));
    std::ranges::move(facts_of(*setting_.info), std::back_inserter(values_));
    values_.push_back({"backend", setting_.info->backend});
  }
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() {
    for (const auto& [name, step] : steps_) step.release(step.state);
  }

  void prepare() {
    const Program& program = executable_.program;
    if (program.host && executable_.host) {
      entry_point(*program.host, *executable_.host)(&callbacks_);
    } else {
      detail::enter(&callbacks_, builtin(program.builtin));
    }
    rethrow_failure();
  }

  void run(const gpubench_step_v1& step) {
    step.run(step.state, static_cast<Stream>(setting_.device->queue()));
    rethrow_failure();
  }

  const auto& steps() const { return steps_; }
  const auto& notes() const { return notes_; }

 private:
  struct NamedKernel {
    const Artifact* artifact;
    std::shared_ptr<LoadedKernel> loaded;
  };

  using EntryPoint = void(const gpubench_host_v1*);
  static EntryPoint* entry_point(const Build& build, const Artifact& artifact) {
    const Library library(artifact.file);
    if (!library && library.error().find("failed to map") != std::string::npos)
      throw EnvironmentError(
          library.error() +
          "\n  make room in memory, or set GPUBENCH_CACHE to a folder that is not mounted noexec");
    if (!library) throw CaseError(Status::compile_error, library.error());
    const auto entry_for = [&](std::string_view backend) {
      return library.find<EntryPoint>(fmt::format("gpubench_{}_v1", backend).c_str());
    };
    if (auto* entry = entry_for(build.backend)) return entry;
    for (const char* other : {"cpu", "cuda"}) {
      if (entry_for(other) == nullptr) continue;
      throw CaseError(
          Status::skipped,
          fmt::format(R"(written for --device {0}; say so with "device": "{0}")", other));
    }
    throw CaseError(Status::compile_error,
                    build.source +
                        " has no entry point; end it with "
                        "GPUBENCH_CUDA_VARIANT(prepare) or GPUBENCH_CPU_VARIANT(prepare)");
  }

  static Prepare builtin(const std::string& name) {
    std::vector<std::string> known;
    for (const auto& [other, prepare] : Builtin::registry()) {
      if (other == name) return prepare;
      known.push_back(other);
    }
    throw CaseError(Status::compile_error, unknown_name("built-in", name, known));
  }

  void rethrow_failure() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  [[noreturn]] static void refuse(const std::string& request) {
    throw CaseError(Status::crashed, "the variant asked for " + request);
  }

  const Value& value(const char* name) const {
    if (const Value* found = find_value(values_, name)) return *found;
    std::vector<std::string> known;
    for (const Binding& binding : values_) known.push_back(binding.name);
    refuse("an " + unknown_name("name", name, known));
  }

  template <class Number>
  Number number(const char* name, std::optional<Number> (*convert)(const Value&)) const {
    if (const auto converted = convert(value(name))) return *converted;
    refuse(fmt::format("{} as a number that cannot hold {}", name, to_text(value(name))));
  }

  void integer(const char* name, std::int64_t* result) { *result = number(name, as_integer); }
  void real(const char* name, double* result) { *result = number(name, as_real); }
  void text(const char* name, const char** result) {
    *result = texts_.emplace_back(to_text(value(name))).c_str();
  }
  void note(const char* key, const char* text) { notes_[key] = text; }
  void offer(const char* stage, gpubench_step_v1 step) { steps_[stage] = step; }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): callback() takes members
  void fail(bool skip, const char* reason) {
    throw CaseError(skip ? Status::skipped : Status::crashed, reason);
  }

  void buffer(const char* name, void** address, std::int64_t* count) const {
    if (!contains(setting_.buffer_names, name))
      refuse("an " + unknown_name("buffer", name, setting_.buffer_names));
    const Array array = setting_.array_named(name);
    *address = address_of(array);
    *count = array.count;
  }

  void kernel(const char* name, void** handle) {
    std::vector<std::string> known;
    for (const Build& build : executable_.program.kernels) {
      const Artifact& artifact = executable_.kernels.at(known.size());
      if (known.emplace_back(build.kernel.substr(0, build.kernel.find('<'))) != name) continue;
      *handle = &kernels_.emplace_back(NamedKernel{&artifact, setting_.device->load(artifact)});
      return;
    }
    refuse("an " + unknown_name("kernel", name, known));
  }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): callback() takes members
  void launch(void* handle, const gpubench_launch_v1* request) {
    const auto& [artifact, loaded] = *static_cast<NamedKernel*>(handle);
    const std::span sizes(request->argument_sizes, request->argument_count);
    const auto width = [](const Parameter& parameter) {
      return static_cast<std::size_t>(parameter.bytes);
    };
    if (!std::ranges::equal(sizes, artifact->parameters, {}, {}, width)) {
      std::vector<std::size_t> expected;
      std::ranges::transform(artifact->parameters, std::back_inserter(expected), width);
      refuse(fmt::format("a launch with arguments of ({}) bytes, but the kernel takes ({})",
                         fmt::join(sizes, ", "), fmt::join(expected, ", ")));
    }
    loaded->launch({std::to_array(request->grid), std::to_array(request->block),
                    std::to_array(request->cluster), request->shared_bytes, request->cooperative},
                   request->arguments, request->stream);
  }

  template <auto Member, class Result, class... Arguments>
  static Result callback(void* self, Arguments... arguments) {
    Host& host = *static_cast<Host*>(self);
    try {
      (host.*Member)(arguments...);
    } catch (...) {
      if (!host.failure_) host.failure_ = std::current_exception();
    }
    return static_cast<Result>(!host.failure_);
  }

  Executable executable_;
  VariantContext setting_;
  Bindings values_;
  std::list<std::string> texts_;
  std::list<NamedKernel> kernels_;
  std::map<std::string, gpubench_step_v1> steps_;
  std::map<std::string, std::string> notes_;
  std::exception_ptr failure_;
  gpubench_host_v1 callbacks_{this,
                              callback<&Host::integer>,
                              callback<&Host::real>,
                              callback<&Host::text>,
                              callback<&Host::buffer>,
                              callback<&Host::kernel>,
                              callback<&Host::launch>,
                              callback<&Host::note>,
                              callback<&Host::offer>,
                              callback<&Host::fail>};
};

}  // namespace

Runnable prepare_host_variant(const Executable& executable, const VariantContext& context) {
  const auto host = std::make_shared<Host>(executable, context);
  host->prepare();
  Runnable runnable;
  for (const auto& [name, step] : host->steps()) {
    (name.empty() ? runnable.run : runnable.stages[name]) = [host, step = step] {
      host->run(step);
    };
  }
  runnable.notes = host->notes();
  runnable.may_use_other_queues = executable.host.has_value();  // built-in ones join theirs
  return runnable;
}

}  // namespace gpubench
