// Finds the kernels in preprocessed CUDA source. The source is the only place to look: a template
// that nothing instantiates leaves no trace in what the compiler makes.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gpubench {

// A parameter of a kernel, or of its template.
struct Declared {
  std::string name;  // made up if the source gives none
  std::string text;  // as written, but for attributes and any default
  std::string type;  // without qualifiers and *, and with the file's own aliases resolved
  bool is_const = false;
  int indirections = 0;
  std::string default_value;
};

struct FoundKernel {
  std::string name;  // with its namespaces
  std::vector<Declared> template_parameters;
  std::vector<Declared> parameters;
  std::vector<std::string>
      constants;       // __constant__ variables that it uses, and the host must fill
  std::string launch;  // how the file itself launches it, if it does
};

// `is_users` says which of the files named in line markers to read.
std::vector<FoundKernel> find_kernels(std::string_view preprocessed,
                                      const std::function<bool(std::string_view file)>& is_users);

std::string declaration_of(const FoundKernel& kernel);

}  // namespace gpubench
