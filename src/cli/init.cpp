#include <fcntl.h>
#include <fmt/format.h>

#include "backend/backend.hpp"
#include "backend/compiler_driver.hpp"
#include "cli/commands.hpp"
#include "render/text_table.hpp"
#include "suite/document.hpp"
#include "suite/draft.hpp"
#include "support/embedded.hpp"
#include "support/process.hpp"

namespace gpubench {
namespace {

struct InitOptions {
  std::string source;
  std::vector<std::string> include_folders;
  std::vector<std::string> macros;
  std::vector<std::string> kernels;
  std::string out;
  bool list_only = false;
};

const BackendTraits& language_of(const std::string& source) {
  const BackendTraits* traits = traits_for_source(source);
  return traits != nullptr ? *traits : backend_traits().front();
}

std::map<std::string, std::string> macros_of(const InitOptions& options) {
  std::map<std::string, std::string> macros;
  for (const std::string& macro : options.macros) {
    const std::size_t equals = macro.find('=');
    macros[macro.substr(0, equals)] = equals == std::string::npos ? "1" : macro.substr(equals + 1);
  }
  return macros;
}

std::vector<FoundKernel> kernels_of(const InitOptions& options) {
  if (!fs::is_regular_file(options.source)) throw InputError("cannot find " + options.source);
  // Through a file of our own, since nvcc hands its arguments to a shell.
  std::string unit;
  for (const auto& [name, value] : macros_of(options))
    unit += fmt::format("#define {} {}\n", name, value);
  BuildFolder folder;
  auto [command, own_headers] = backend_named(language_of(options.source).name).preprocessor();
  command.insert(command.end(), {"-w", "-I" + (builtin_root() / "include").string(),
                                 folder.write("unit.cu", unit + include_line(options.source))});
  for (const std::string& headers : options.include_folders)
    command.push_back("-I" + fs::absolute(headers).string());
  std::string expanded;
  try {
    expanded = run_compiler(command, folder).binary;
  } catch (const CaseError& error) {
    throw InputError(fmt::format(
        "cannot read {}:\n{}  give a missing header's folder with -I, and a missing macro with -D",
        options.source, error.what()));
  }
  const std::string toolkit = own_headers;
  return find_kernels(expanded, [&](std::string_view file) {
    const std::string real = fs::weakly_canonical(file);
    const bool is_installed = real.starts_with("/usr/include") || real.starts_with("/usr/lib");
    return !is_installed && !(!toolkit.empty() && toolkit != "/usr" && real.starts_with(toolkit));
  });
}

void keep_only(const std::vector<std::string>& wanted, std::vector<FoundKernel>& kernels) {
  std::vector<std::string> names;
  for (const FoundKernel& kernel : kernels) names.push_back(kernel.name);
  for (const std::string& name : wanted) {
    if (!contains(names, name))
      throw InputError("--kernel: " + unknown_name("kernel", name, names));
  }
  std::erase_if(kernels, [&](const FoundKernel& kernel) {
    return !wanted.empty() && !contains(wanted, kernel.name);
  });
}

void write_new_file(const fs::path& path, std::string_view text) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file && write_all(file, text)) return;
  throw InputError(
      fmt::format("cannot write {}: {}\n  give --out another file", path.string(), last_error()));
}

ExitCode execute(const InitOptions& options) {
  std::vector<FoundKernel> kernels = kernels_of(options);
  if (kernels.empty()) {
    throw InputError(
        options.source +
        " defines no __global__ or __kernel function; is it behind an #if, or in another file?");
  }
  keep_only(options.kernels, kernels);
  for (const FoundKernel& kernel : kernels) print_result(indented(declaration_of(kernel), "  "));
  if (options.list_only) return exit_success;

  const fs::path out = options.out.empty() ? fs::path(options.source).replace_extension(".json")
                                           : fs::path(options.out);
  const fs::path folder = fs::absolute(out).parent_path();
  std::error_code ignored;  // writing fails next, with the same cause
  fs::create_directories(folder, ignored);
  DraftSource source{fs::relative(options.source, folder), {}, {}};
  for (const std::string& include : options.include_folders)
    source.include_folders.push_back(fs::relative(include, folder));
  source.macros = macros_of(options);
  write_new_file(out, draft_suite(kernels, source));
  const BackendTraits& traits = language_of(options.source);
  print_result(fmt::format("wrote {}; fill in each {}, then: gpubench run --suite {}{}\n",
                           out.string(), unfilled_mark, shell_word(out),
                           &traits == backend_traits().data() ? "" : " --device " + traits.name));
  return exit_success;
}

}  // namespace

Command add_init(CLI::App& app) {
  auto options = std::make_shared<InitOptions>();
  CLI::App& command =
      *app.add_subcommand("init", "List a file's kernels, and write a suite for them beside it");
  command.add_option("file", options->source, "CUDA or OpenCL source, as it is")
      ->type_name("FILE.cu|FILE.cl")
      ->required();
  command
      .add_option("-I,--include", options->include_folders, "A folder of headers; may be repeated")
      ->allow_extra_args(false);
  command.add_option("-D,--define", options->macros, "A macro; may be repeated")
      ->type_name("NAME[=VALUE]")
      ->allow_extra_args(false);
  command.add_option("--kernel", options->kernels, "Only these kernels")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--out", options->out, "The suite; by default FILE.json. Never overwritten")
      ->type_name("FILE");
  command.add_flag("--list", options->list_only, "Only list the kernels");
  command.footer("Example:\n  gpubench init softmax.cu -I ../include");
  return {&command, [options] { return execute(*options); }};
}

}  // namespace gpubench
