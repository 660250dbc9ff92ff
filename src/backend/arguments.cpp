#include "backend/arguments.hpp"

#include <fmt/format.h>

#include <bit>
#include <boost/core/demangle.hpp>
#include <regex>

#include "model/number_fit.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

using Kind = Parameter::Kind;

std::string describe(const Parameter& parameter) {
  std::string type = parameter.type ? name_of(*parameter.type) : "void";
  switch (parameter.kind) {
    case Kind::pointer: return type + '*';
    case Kind::number: return type;
    case Kind::boolean: return "bool";
    case Kind::structure: return fmt::format("struct of {} bytes", parameter.bytes);
    default: return fmt::format("{} bytes", parameter.bytes);
  }
}

std::string low_bytes(Bits bits, int count) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(&bits), static_cast<std::size_t>(count)};
}

// Bytes and 16-bit integers commonly carry other types; any other difference is a mistake.
bool may_point_at(ElementType pointee, ElementType buffer) {
  if (pointee == buffer || (is_integer(pointee) && size_of(pointee) == 1)) return true;
  if (!is_integer(pointee)) return false;
  return size_of(pointee) == size_of(buffer) && (is_integer(buffer) || size_of(buffer) == 2);
}

std::string pack_pointer(const Argument& argument, const Parameter& parameter,
                         const ArrayNamed& array_named) {
  if (parameter.kind != Kind::pointer && parameter.kind != Kind::unknown) {
    throw InputError("is a pointer; pass a number, or check the order");
  }
  if (argument.kind == Argument::Kind::null) return low_bytes(0, sizeof(void*));
  const Array array = array_named(argument.text);
  if (parameter.type && !may_point_at(*parameter.type, array.type)) {
    throw InputError(
        fmt::format("holds {}; change the buffer's type, or check the order", name_of(array.type)));
  }
  return low_bytes(reinterpret_cast<Bits>(address_of(array)), sizeof(void*));
}

std::string pack_number(const Argument& argument, const Parameter& parameter) {
  if (parameter.kind == Kind::pointer)
    throw InputError("is a number; pass a buffer or null, or check the order");
  std::optional<ElementType> type = parameter.type ? parameter.type : argument.type;
  if (!type) {  // a ready cubin says only how wide it is
    const char letter = std::holds_alternative<double>(argument.value) ? 'f' : 'i';
    type = enum_named<ElementType>(fmt::format("{}{}", letter, 8 * parameter.bytes));
  }
  if (!type || (parameter.kind == Kind::structure && !argument.type)) {
    throw InputError(
        R"(needs a type; write a struct's members in a list, as in ["x", {"i32": "n"}])");
  }
  const auto bits = bits_if_it_fits(*type, argument.value);
  if (!bits || (parameter.kind == Kind::boolean && *bits > 1)) {
    throw InputError(
        fmt::format("is {}, which does not fit; widen the parameter, or change the value",
                    to_text(argument.value)));
  }
  return low_bytes(*bits, size_of(*type));
}

struct Packed {
  std::string bytes;
  std::size_t alignment = 1;

  void pad_to(std::size_t multiple) {
    bytes.append((multiple - bytes.size() % multiple) % multiple, '\0');
  }
};

Packed pack(const Argument& argument, const Parameter& parameter, const ArrayNamed& array_named) {
  if (argument.kind != Argument::Kind::structure) {
    const std::string bytes = argument.kind == Argument::Kind::scalar
                                  ? pack_number(argument, parameter)
                                  : pack_pointer(argument, parameter, array_named);
    return {bytes, bytes.size()};
  }
  if (parameter.kind != Kind::structure && parameter.kind != Kind::unknown) {
    throw InputError("is a struct; pass one value, or check the order");
  }
  Packed whole;
  for (const Argument& member : argument.members) {
    const Packed part = pack(member, {}, array_named);
    whole.pad_to(part.alignment);
    whole.bytes += part.bytes;
    whole.alignment = std::max(whole.alignment, part.alignment);
  }
  whole.pad_to(whole.alignment);
  return whole;
}

// "void (anonymous namespace)::scale<4>(float*)" gives "scale<4>".
std::string as_written(const std::string& symbol) {
  static const std::regex noise(
      R"(^void |\(anonymous namespace\)::|_INTERNAL_\w+::|\([^()]*\)$| )");
  return symbol.starts_with("_Z")
             ? std::regex_replace(boost::core::demangle(symbol.c_str()), noise, "")
             : symbol;
}

}  // namespace

std::vector<std::string> pack_arguments(const Launch& launch, const Artifact& kernel,
                                        const ArrayNamed& array_named) {
  const auto signature = [&] {
    std::vector<std::string> types;
    std::ranges::transform(kernel.parameters, std::back_inserter(types), describe);
    return fmt::format("\n  the kernel is {}({})", as_written(kernel.symbol), join(types));
  };
  if (launch.arguments.size() != kernel.parameters.size()) {
    throw InputError(fmt::format("{}: {} for {}; give one for each, in order{}", launch.place,
                                 counted(launch.arguments.size(), "argument"),
                                 counted(kernel.parameters.size(), "parameter"), signature()));
  }
  std::vector<std::string> packed;
  for (const Argument& argument : launch.arguments) {
    const Parameter& parameter = kernel.parameters[packed.size()];
    try {
      std::string bytes = pack(argument, parameter, array_named).bytes;
      if (std::ssize(bytes) != parameter.bytes) {
        throw InputError(fmt::format("makes {} bytes; check its type and the order", bytes.size()));
      }
      packed.push_back(std::move(bytes));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}[{}]: the parameter is {}, but \"{}\" {}{}", launch.place,
                                   packed.size(), describe(parameter), argument.text, error.what(),
                                   signature()));
    }
  }
  return packed;
}

void check_arguments(const Executable& executable, std::span<const Buffer> buffers) {
  const std::optional<Launch>& launch = executable.program.launch;
  if (!launch) return;
  const Artifact& kernel = executable.kernels.front();
  pack_arguments(*launch, kernel, [&](const std::string& name) {
    const Buffer& buffer = *std::ranges::find(buffers, name, &Buffer::name);
    return Array{nullptr, 0, buffer.count, buffer.type};
  });
  for (const Binding& constant : launch->constants)
    find_symbol("constant", constant.name, kernel.variables);
}

std::string find_symbol(std::string_view kind, const std::string& name,
                        std::span<const std::string> symbols) {
  if (contains(symbols, name)) return name;
  std::string wanted = name;
  std::erase(wanted, ' ');
  std::vector<std::string> known;
  for (const std::string& symbol : symbols) {
    if (known.emplace_back(as_written(symbol)) == wanted) return symbol;
  }
  throw InputError(unknown_name(kind, name, known));
}

}  // namespace gpubench
