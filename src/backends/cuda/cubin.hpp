// The few facts that gpubench reads from a cubin, which is an ELF file.
#pragma once

#include <elf.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace gpubench::cuda {

// Reads a T at `offset`. The bytes may come from a user's file, so they are not trusted.
template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T)) {
    throw CaseError(Status::compile_error, "the cubin is damaged or cut short; build it again");
  }
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof(T));
  return value;
}

class Cubin {
 public:
  explicit Cubin(std::string_view bytes);

  std::vector<std::string> kernels() const;
  std::vector<std::string> variables() const;

  std::string_view initial_value(std::string_view variable) const;
  // The function whose address is a variable's initial value.
  std::string function_in(std::string_view variable) const;

  std::string_view section(std::string_view name) const;  // empty if there is none
  // The symbols whose addresses go into a section, by offset.
  std::map<std::uint64_t, std::string> relocations_in(std::string_view section) const;

  // Where the compiler's own routines start and end in a kernel's code.
  std::map<std::uint64_t, std::uint64_t> routines_in(const std::string& kernel) const;

  std::vector<int> parameter_sizes(const std::string& kernel) const;
  std::optional<std::int64_t> launch_bound(const std::string& kernel) const;  // in threads

 private:
  // The payloads of a kernel's attributes, by name.
  std::multimap<int, std::string_view> attributes_of(const std::string& kernel) const;
  std::map<std::uint64_t, std::string> relocations_in(std::size_t section) const;
  std::size_t index_of(std::string_view section) const;
  std::string_view contents(std::size_t section) const;
  std::string text_at(std::size_t section, std::size_t offset) const;
  std::string name_of(const Elf64_Sym& symbol) const {
    return text_at(symbol_names_, symbol.st_name);
  }
  const Elf64_Sym& symbol(std::string_view name) const;

  std::string_view bytes_;
  std::vector<Elf64_Shdr> sections_;
  std::vector<Elf64_Sym> symbols_;
  std::size_t section_names_ = 0;
  std::size_t symbol_names_ = 0;
};

}  // namespace gpubench::cuda
