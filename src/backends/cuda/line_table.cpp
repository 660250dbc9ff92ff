// .debug_line is DWARF 2, with one sequence for each function and NVIDIA's opcode for inlined
// calls.
#include "backends/cuda/line_table.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace gpubench::cuda {
namespace {

// DW_LNS_ and DW_LNE_ in dwarf.h.
enum Opcode : std::uint8_t {
  extended,
  copy_row,
  advance_pc,
  advance_line,
  set_file,
  const_add_pc = 8,
  fixed_advance_pc
};
enum ExtendedOpcode : std::uint8_t { end_sequence = 1, set_address, nvidia_inlined_call = 0x90 };

}  // namespace

class LineTable::Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  template <class T>
  T fixed() {
    return read_at<T>(bytes_, std::exchange(position, position + sizeof(T)));
  }

  // LEB128
  std::int64_t number(bool is_signed = false) {
    std::uint64_t value = 0;
    for (unsigned shift = 7; shift < 64; shift += 7) {
      const auto byte = fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << (shift - 7);
      if (byte >= 0x80) continue;
      if (is_signed && byte >= 0x40) value |= ~std::uint64_t{0} << shift;
      break;
    }
    return static_cast<std::int64_t>(value);
  }

  std::string text() {
    std::string result;
    while (const char c = fixed<char>()) result += c;
    return result;
  }

  std::size_t position = 0;

 private:
  std::string_view bytes_;
};

LineTable::LineTable(const Cubin& cubin) {
  const std::string_view section = cubin.section(".debug_line");
  const auto relocations = cubin.relocations_in(".debug_line");
  for (Reader reader(section); reader.position < section.size();) read_unit(reader, relocations);
}

void LineTable::read_unit(Reader& reader, const std::map<std::uint64_t, std::string>& relocations) {
  const auto end_of_part = [&] {
    const auto length = reader.fixed<std::uint32_t>();
    return reader.position + length;
  };
  const std::size_t end = end_of_part();
  if (reader.fixed<std::uint16_t>() > 3) {  // a later DWARF has another header
    reader.position = end;
    return;
  }
  const std::size_t program = end_of_part();
  const auto [step_bytes, is_statement, line_base, line_range, opcode_base] =
      reader.fixed<std::array<std::uint8_t, 5>>();
  std::vector<std::uint8_t> operand_counts(1);
  while (operand_counts.size() < opcode_base)
    operand_counts.push_back(reader.fixed<std::uint8_t>());
  std::vector<std::filesystem::path> folders(1);
  for (std::string name = reader.text(); !name.empty(); name = reader.text())
    folders.emplace_back(name);
  const std::size_t earlier_files = files_.size();
  for (std::string name = reader.text(); !name.empty(); name = reader.text()) {
    const auto folder = static_cast<std::size_t>(reader.number());
    files_.push_back((folders[folder < folders.size() ? folder : 0] / name).lexically_normal());
    reader.number();  // its date
    reader.number();  // its length
  }

  std::string function;
  Row row{.file = earlier_files};
  const auto advance = [&](int special_opcode) {
    const auto [steps, lines] =
        std::div(special_opcode - opcode_base, std::max<int>(line_range, 1));
    row.offset += static_cast<std::uint64_t>(steps) * step_bytes;
    return static_cast<std::int8_t>(line_base) + lines;
  };
  const auto run_extended = [&] {
    const auto length = static_cast<std::uint32_t>(reader.number());
    const std::size_t next = reader.position + length;
    const auto opcode = reader.fixed<std::uint8_t>();
    if (opcode == end_sequence) row = {.file = earlier_files};
    if (opcode == nvidia_inlined_call) row.caller = reader.number();
    if (opcode == set_address && relocations.contains(reader.position))
      function = relocations.at(reader.position);
    reader.position = next;
  };
  for (reader.position = program; reader.position < end;) {
    const auto opcode = reader.fixed<std::uint8_t>();
    if (opcode >= opcode_base) {
      row.line += advance(opcode);
      rows_[function].push_back(row);
      continue;
    }
    switch (opcode) {
      case extended: run_extended(); break;
      case copy_row: rows_[function].push_back(row); break;
      case advance_pc: row.offset += reader.number() * step_bytes; break;
      case advance_line: row.line += static_cast<int>(reader.number(true)); break;
      case set_file: row.file = earlier_files + reader.number() - 1; break;
      case const_add_pc: advance(255); break;
      case fixed_advance_pc: row.offset += reader.fixed<std::uint16_t>(); break;
      default:
        for (int i = 0; i < operand_counts[opcode]; ++i) reader.number();
    }
  }
}

std::vector<LineTable::Place> LineTable::places_of(const std::string& function,
                                                   std::uint64_t offset) const {
  std::vector<Place> places;
  if (!rows_.contains(function)) return places;
  const std::vector<Row>& rows = rows_.at(function);
  std::size_t number = std::ranges::upper_bound(rows, offset, {}, &Row::offset) - rows.begin();
  while (number > 0) {
    const Row& row = rows[number - 1];
    if (row.file < files_.size() && row.line > 0) places.push_back({files_[row.file], row.line});
    number = row.caller < number ? row.caller : 0;
  }
  return places;
}

}  // namespace gpubench::cuda
