#include "run/compiled_case.hpp"

#include "backend/arguments.hpp"
#include "backend/device.hpp"

namespace gpubench {
namespace {

std::optional<std::string> refusal_of(const Program& program, const DeviceInfo& device) {
  return program.launch ? why_device_cannot_launch(program.launch->geometry, device) : std::nullopt;
}

}  // namespace

void compile_ahead(const Workload& workload, const Configuration& configuration,
                   const DeviceInfo& device, CompileQueue& compiler) {
  if (!configuration.skip_reason.empty()) return;
  const Program program = program_of(workload, configuration);
  if (!refusal_of(program, device)) compiler.add(program);
}

Executable compiled(const Workload& workload, const Configuration& configuration,
                    const DeviceInfo& device, CompileQueue& compiler) {
  if (!configuration.skip_reason.empty())
    throw CaseError(Status::skipped, configuration.skip_reason);
  Program program = program_of(workload, configuration);
  if (const auto refusal = refusal_of(program, device)) throw CaseError(Status::skipped, *refusal);
  Executable executable = compiler.get(std::move(program));

  std::vector<Buffer> buffers = workload.instance.buffers;
  if (configuration.variant->reference_only) {
    for (Buffer& buffer : buffers) buffer.type = buffer.reference_type;
  }
  check_arguments(executable, buffers);
  return executable;
}

}  // namespace gpubench
