#include "backends/cuda/cubin.hpp"

#include <algorithm>
#include <array>

namespace gpubench::cuda {
namespace {

// An entry of a .nv.info section, as `cuobjdump --dump-elf` shows them.
struct Attribute {
  static constexpr std::uint8_t has_payload = 4;
  static constexpr std::uint8_t max_threads = 0x05;      // EIATTR_MAX_THREADS
  static constexpr std::uint8_t parameter = 0x17;        // EIATTR_KPARAM_INFO
  static constexpr std::uint8_t large_parameter = 0x45;  // EIATTR_KPARAM_INFO_V2
  std::uint8_t format;
  std::uint8_t name;
  std::uint16_t payload_bytes;
};

struct ParameterInfo {
  std::uint32_t index;
  std::uint16_t ordinal;
  std::uint16_t offset;
  std::uint32_t packed_size;
};

constexpr unsigned entry_point_flag = 0x10;  // STO_CUDA_ENTRY

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  return bytes.substr(std::min(offset, bytes.size()), size);
}

}  // namespace

Cubin::Cubin(std::string_view bytes) : bytes_(bytes) {
  if (!bytes.starts_with(ELFMAG) || read_at<Elf64_Ehdr>(bytes, 0).e_machine != EM_CUDA) {
    throw CaseError(Status::compile_error, "the source is not a cubin; make one with nvcc -cubin");
  }
  const auto header = read_at<Elf64_Ehdr>(bytes, 0);
  section_names_ = header.e_shstrndx;
  for (std::size_t i = 0; i < header.e_shnum; ++i) {
    sections_.push_back(read_at<Elf64_Shdr>(bytes, header.e_shoff + i * header.e_shentsize));
    if (sections_[i].sh_type != SHT_SYMTAB) continue;
    symbol_names_ = sections_[i].sh_link;
    for (std::size_t at = 0; at < sections_[i].sh_size; at += sizeof(Elf64_Sym)) {
      symbols_.push_back(read_at<Elf64_Sym>(contents(i), at));
    }
  }
}

std::string_view Cubin::contents(std::size_t section) const {
  if (section >= sections_.size()) return "";
  return slice(bytes_, sections_[section].sh_offset, sections_[section].sh_size);
}

std::string Cubin::text_at(std::size_t section, std::size_t offset) const {
  const std::string_view rest = slice(contents(section), offset, std::string_view::npos);
  return std::string(rest.substr(0, rest.find('\0')));
}

const Elf64_Sym& Cubin::symbol(std::string_view name) const {
  const auto found =
      std::ranges::find_if(symbols_, [&](const auto& one) { return name_of(one) == name; });
  if (found != symbols_.end()) return *found;
  throw CaseError(Status::compile_error, "the compiler left out " + std::string(name));
}

std::vector<std::string> Cubin::kernels() const {
  std::vector<std::string> names;
  for (const Elf64_Sym& one : symbols_) {
    if (ELF64_ST_TYPE(one.st_info) == STT_FUNC && (one.st_other & entry_point_flag) != 0) {
      names.push_back(name_of(one));
    }
  }
  return names;
}

std::vector<std::string> Cubin::variables() const {
  std::vector<std::string> names;
  for (const Elf64_Sym& one : symbols_) {
    const std::string name = name_of(one);
    const bool is_internal =
        name.starts_with('.') || name.starts_with('$') || name.starts_with("gpubench_");
    if (ELF64_ST_TYPE(one.st_info) == STT_OBJECT && !is_internal) names.push_back(name);
  }
  return names;
}

std::string_view Cubin::initial_value(std::string_view variable) const {
  const Elf64_Sym& found = symbol(variable);
  return slice(contents(found.st_shndx), found.st_value, found.st_size);
}

std::size_t Cubin::index_of(std::string_view section) const {
  const auto name = [&](const Elf64_Shdr& one) { return text_at(section_names_, one.sh_name); };
  return std::ranges::find(sections_, section, name) - sections_.begin();
}

std::string_view Cubin::section(std::string_view name) const { return contents(index_of(name)); }

std::map<std::uint64_t, std::string> Cubin::relocations_in(std::string_view section) const {
  return relocations_in(index_of(section));
}

std::map<std::uint64_t, std::string> Cubin::relocations_in(std::size_t section) const {
  std::map<std::uint64_t, std::string> symbols;
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    const Elf64_Shdr& list = sections_[i];
    if ((list.sh_type != SHT_REL && list.sh_type != SHT_RELA) || list.sh_info != section) continue;
    for (std::size_t at = 0; at < list.sh_size;
         at += std::max(list.sh_entsize, sizeof(Elf64_Rel))) {
      const auto relocation = read_at<Elf64_Rel>(contents(i), at);  // a Rela opens with a Rel
      symbols[relocation.r_offset] = name_of(symbols_.at(ELF64_R_SYM(relocation.r_info)));
    }
  }
  return symbols;
}

std::map<std::uint64_t, std::uint64_t> Cubin::routines_in(const std::string& kernel) const {
  const std::size_t code = index_of(".text." + kernel);
  std::map<std::uint64_t, std::uint64_t> routines;
  for (const Elf64_Sym& one : symbols_) {
    if (one.st_shndx == code && ELF64_ST_TYPE(one.st_info) == STT_FUNC &&
        name_of(one).find("$__internal") != std::string::npos)
      routines[one.st_value] = one.st_value + one.st_size;
  }
  return routines;
}

std::string Cubin::function_in(std::string_view variable) const {
  const Elf64_Sym& pointer = symbol(variable);
  return relocations_in(pointer.st_shndx)[pointer.st_value];
}

std::multimap<int, std::string_view> Cubin::attributes_of(const std::string& kernel) const {
  const std::string_view entries = section(".nv.info." + kernel);
  std::multimap<int, std::string_view> payloads;
  for (std::size_t at = 0; at < entries.size();) {
    const auto attribute = read_at<Attribute>(entries, at);
    at += sizeof attribute;
    if (attribute.format != Attribute::has_payload) continue;
    payloads.emplace(attribute.name, slice(entries, at, attribute.payload_bytes));
    at += attribute.payload_bytes;
  }
  return payloads;
}

std::vector<int> Cubin::parameter_sizes(const std::string& kernel) const {
  std::vector<int> sizes;
  for (const auto& [name, payload] : attributes_of(kernel)) {
    if (name != Attribute::parameter && name != Attribute::large_parameter) continue;
    const auto info = read_at<ParameterInfo>(payload, 0);
    sizes.resize(std::max<std::size_t>(sizes.size(), info.ordinal + 1));
    sizes[info.ordinal] = static_cast<int>(
        name == Attribute::parameter ? info.packed_size >> 18U : info.packed_size & 0xffffU);
  }
  return sizes;
}

std::optional<std::int64_t> Cubin::launch_bound(const std::string& kernel) const {
  const auto attributes = attributes_of(kernel);
  const auto found = attributes.find(Attribute::max_threads);
  if (found == attributes.end()) return std::nullopt;
  const auto [x, y, z] = read_at<std::array<std::uint32_t, 3>>(found->second, 0);
  return x * y * z;
}

}  // namespace gpubench::cuda
