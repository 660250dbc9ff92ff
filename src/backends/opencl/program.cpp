#include "backends/opencl/program.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace gpubench::opencl {
namespace {

using Kind = Parameter::Kind;
using Scalar = std::pair<std::string_view, ElementType>;

constexpr std::array<Scalar, 11> scalars = {{{"char", ElementType::i8},
                                             {"uchar", ElementType::u8},
                                             {"short", ElementType::i16},
                                             {"ushort", ElementType::u16},
                                             {"int", ElementType::i32},
                                             {"uint", ElementType::u32},
                                             {"long", ElementType::i64},
                                             {"ulong", ElementType::u64},
                                             {"half", ElementType::f16},
                                             {"float", ElementType::f32},
                                             {"double", ElementType::f64}}};

std::optional<ElementType> scalar_named(std::string_view name) {
  const auto* found = std::ranges::find(scalars, name, &Scalar::first);
  return found == scalars.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

BuiltProgram::BuiltProgram(std::string source, std::string options)
    : source_(std::move(source)), options_(std::move(options)) {
  const char* text = source_.c_str();
  program_ = create(GPUBENCH_CL(clCreateProgramWithSource), GPUBENCH_CL(clReleaseProgram),
                    current_context(), 1, &text, nullptr);
  cl_device_id device = current_device();
  const cl_int result =
      GPUBENCH_CL(clBuildProgram)(program_.get(), 1, &device, options_.c_str(), nullptr, nullptr);
  if (result == CL_SUCCESS) return;
  const std::string log =
      ask_text(GPUBENCH_CL(clGetProgramBuildInfo), program_.get(), device, CL_PROGRAM_BUILD_LOG);
  throw CaseError(Status::compile_error, result == CL_INVALID_BUILD_OPTIONS
                                             ? R"(the driver refuses the "flags": )" + log
                                             : log);
}

std::string BuiltProgram::binary() const {
  const auto get = GPUBENCH_CL(clGetProgramInfo);
  std::string binary(ask<std::size_t>(get, program_.get(), CL_PROGRAM_BINARY_SIZES), '\0');
  std::array targets = {binary.data()};
  check(get(program_.get(), CL_PROGRAM_BINARIES, sizeof targets, static_cast<void*>(targets.data()),
            nullptr));
  return binary;
}

Owned<cl_kernel> BuiltProgram::kernel(const std::string& name) const {
  const std::vector<std::string> known =
      split(ask_text(GPUBENCH_CL(clGetProgramInfo), program_.get(), CL_PROGRAM_KERNEL_NAMES), ';');
  if (!contains(known, name)) {
    const bool is_template = name.find('<') != std::string::npos;
    throw CaseError(Status::compile_error,
                    is_template ? R"(OpenCL C has no templates; leave the knobs out of "kernel", )"
                                  "and they become macros"
                                : unknown_name("kernel", name, known));
  }
  return create(GPUBENCH_CL(clCreateKernel), GPUBENCH_CL(clReleaseKernel), program_.get(),
                name.c_str());
}

// The driver gives a typedef or a struct only by name. The one constant that it reports without
// running anything is a kernel's required block, so the answers are put there.
Parameter BuiltProgram::by_value(const std::string& type) const {
  if (const auto scalar = scalar_named(type)) return {Kind::number, size_of(*scalar), scalar};
  std::string position = "1";
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    if (scalars[i].first == "double") position += "\n#ifdef cl_khr_fp64";
    position +=
        fmt::format("\n+ {} * __builtin_types_compatible_p({}, {})", i + 1, type, scalars[i].first);
    if (scalars[i].first == "double") position += "\n#endif\n";
  }
  const BuiltProgram probe(
      fmt::format("{}__kernel __attribute__((reqd_work_group_size(sizeof({}), {}, 1))) void "
                  "gpubench_probe(__global int* unused) {{}}\n",
                  source_, type, position),
      options_);
  const auto [bytes, which, unused] = ask<std::array<std::size_t, 3>>(
      GPUBENCH_CL(clGetKernelWorkGroupInfo), probe.kernel("gpubench_probe").get(), current_device(),
      CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (which == 1) return {Kind::structure, static_cast<int>(bytes), std::nullopt};
  return {Kind::number, static_cast<int>(bytes), scalars.at(which - 2).second};
}

std::vector<Parameter> BuiltProgram::parameters_of(const std::string& kernel_name) const {
  const Owned<cl_kernel> found = kernel(kernel_name);
  const auto count = ask<cl_uint>(GPUBENCH_CL(clGetKernelInfo), found.get(), CL_KERNEL_NUM_ARGS);
  const auto get = GPUBENCH_CL(clGetKernelArgInfo);
  std::vector<Parameter> parameters;
  for (cl_uint i = 0; i < count; ++i) {
    const std::string type = ask_text(get, found.get(), i, CL_KERNEL_ARG_TYPE_NAME);
    if (type.starts_with("image") || type == "sampler_t") {
      throw CaseError(Status::skipped, "gpubench passes no images or samplers; use buffers");
    }
    if (ask<cl_uint>(get, found.get(), i, CL_KERNEL_ARG_ADDRESS_QUALIFIER) ==
        CL_KERNEL_ARG_ADDRESS_LOCAL) {
      parameters.push_back(by_value("uint"));
    } else if (ask<cl_uint>(get, found.get(), i, CL_KERNEL_ARG_ADDRESS_QUALIFIER) ==
               CL_KERNEL_ARG_ADDRESS_PRIVATE) {
      parameters.push_back(by_value(type));
    } else {  // a float4* points at floats
      const std::string pointee = type.substr(0, type.find_last_not_of("0123456789 *") + 1);
      parameters.push_back({Kind::pointer, sizeof(void*), scalar_named(pointee)});
    }
  }
  return parameters;
}

}  // namespace gpubench::opencl
