#include "backends/cuda/source_lines.hpp"

#include <boost/algorithm/string/erase.hpp>
#include <boost/core/demangle.hpp>
#include <cmath>
#include <ranges>

#include "backends/cuda/toolkit.hpp"
#include "support/text.hpp"

namespace gpubench::cuda {
namespace {

using Numbers = InstructionProfile::mapped_type;

constexpr auto metrics = std::to_array<std::string_view>(
    {"inst_executed", "thread_inst_executed", "thread_inst_executed_pred_on", "sectors_mem_global",
     "sectors_mem_global_ideal", "sectors_mem_local", "l1tex_pipe_lsu_wavefronts_mem_shared",
     "l1tex_pipe_lsu_wavefronts_mem_shared_ideal", "inst_executed_op_global_st",
     "inst_executed_op_global_atom", "inst_executed_op_global_red",
     "inst_executed_op_shared_atom"});

constexpr std::size_t most_lines_above = 8;

double number_in(const Numbers& numbers, const std::string& name) {
  return numbers.contains(name) ? numbers.at(name) : 0;
}

bool is_global_atomic(const Numbers& numbers) {
  return numbers.contains("inst_executed_op_global_atom") ||
         numbers.contains("inst_executed_op_global_red");
}
bool is_store(const Numbers& numbers) { return numbers.contains("inst_executed_op_global_st"); }

void add_instruction(const Numbers& numbers, LineCounts& counts) {
  const auto read = [&](const std::string& name) { return number_in(numbers, name); };
  const auto excess = [&](const std::string& name) {
    return std::max(0.0, read(name) - read(name + "_ideal"));
  };
  const double threads = read("thread_inst_executed_pred_on");
  counts.instructions += read("inst_executed");
  counts.thread_instructions += read("thread_inst_executed");
  counts.local_sectors += read("sectors_mem_local");
  counts.shared_wavefronts += read("l1tex_pipe_lsu_wavefronts_mem_shared");
  counts.bank_conflicts += excess("l1tex_pipe_lsu_wavefronts_mem_shared");
  if (numbers.contains("inst_executed_op_shared_atom")) counts.shared_atomics += threads;
  if (is_global_atomic(numbers)) {
    counts.global_atomics += threads;
    return;
  }
  counts.sectors += read("sectors_mem_global");
  (is_store(numbers) ? counts.wasted_store_sectors : counts.wasted_load_sectors) +=
      excess("sectors_mem_global");
}

const Landmarks& landmarks_around(const Instruction& instruction, const CodeMaps& maps) {
  static const Landmarks none;
  if (!maps.contains(instruction.cubin_crc)) return none;
  const auto& kernels = maps.at(instruction.cubin_crc).kernels;
  return kernels.contains(instruction.function) ? kernels.at(instruction.function) : none;
}

// Inside one of the compiler's routines, the call to it: the one that as many threads made.
Instruction out_of_routine(Instruction instruction, const InstructionProfile& counts,
                           const CodeMaps& maps) {
  const Landmarks& landmarks = landmarks_around(instruction, maps);
  const auto after = landmarks.routines.upper_bound(instruction.offset);
  if (after == landmarks.routines.begin() || instruction.offset >= std::prev(after)->second)
    return instruction;
  const auto threads_at = [&](std::uint64_t offset) {
    const auto found = counts.find({instruction.cubin_crc, instruction.function, offset});
    return found == counts.end() ? 0 : number_in(found->second, "thread_inst_executed_pred_on");
  };
  const double entered = threads_at(std::prev(after)->first);
  const auto call = std::ranges::min_element(
      landmarks.calls.begin(), landmarks.calls.lower_bound(landmarks.routines.begin()->first), {},
      [&](std::uint64_t offset) { return std::abs(threads_at(offset) - entered); });
  if (call != landmarks.calls.end()) instruction.offset = *call;
  return instruction;
}

// A warp goes on for a few instructions past a barrier before it waits. And its wait for stores to
// drain falls on its exit, so that is shared among those stores.
void move_to_their_causes(InstructionProfile& stalls, const InstructionProfile& counts,
                          const CodeMaps& maps) {
  const auto function_of = [](const Instruction& one) {
    return std::pair(one.cubin_crc, one.function);
  };
  const auto sectors_written = [](const Numbers& numbers) {
    return is_store(numbers) || is_global_atomic(numbers) ? number_in(numbers, "sectors_mem_global")
                                                          : 0;
  };
  std::map<std::pair<std::uint32_t, std::string>, double> written;
  for (const auto& [instruction, numbers] : counts)
    written[function_of(instruction)] += sectors_written(numbers);
  auto drained = decltype(written)();
  InstructionProfile moved;
  for (const auto& [instruction, samples] : stalls) {
    for (const auto& [reason, count] : samples) {
      Instruction cause = instruction;
      const std::set<std::uint64_t>& barriers = landmarks_around(cause, maps).barriers;
      const auto next_barrier = barriers.lower_bound(cause.offset);
      if (reason == "barrier" && next_barrier != barriers.begin())
        cause.offset = *std::prev(next_barrier);
      const bool moves_to_stores = reason == "drain" && written[function_of(cause)] > 0;
      (moves_to_stores ? drained[function_of(cause)] : moved[cause][reason]) += count;
    }
  }
  for (const auto& [instruction, numbers] : counts) {
    const double part = sectors_written(numbers) * drained[function_of(instruction)];
    if (part > 0) moved[instruction]["drain"] += part / written[function_of(instruction)];
  }
  stalls = std::move(moved);
}

// Of those since the last line with code. After a long gap, only from the last blank one on.
std::vector<std::string> lines_above(std::span<const std::string> gap) {
  if (gap.size() <= most_lines_above) return {gap.begin(), gap.end()};
  gap = gap.last(most_lines_above);
  const auto blank = std::find(gap.rbegin(), gap.rend(), "");
  return {blank == gap.rend() ? gap.begin() : std::prev(blank.base()), gap.end()};
}

class Lines {
 public:
  explicit Lines(const CodeMaps& maps) : maps_(&maps) {}

  // The innermost line that is the user's own.
  SourceLine& of(const Instruction& instruction) {
    std::vector<LineTable::Place> places;
    if (maps_->contains(instruction.cubin_crc))
      places = maps_->at(instruction.cubin_crc)
                   .lines.places_of(instruction.function, instruction.offset);
    if (places.empty()) {
      SourceLine& whole = lines_[{{}, instruction.function}];
      if (whole.text.empty()) whole.text = boost::core::demangle(instruction.function.c_str());
      return whole;
    }
    const auto own =
        std::ranges::find_if(places, [&](const auto& place) { return !is_library(place.file); });
    const LineTable::Place& place = own != places.end() ? *own : places.front();
    return lines_.try_emplace({place, ""}, SourceLine{place.file, place.line}).first->second;
  }

  std::vector<SourceLine> with_their_text() && {
    std::vector<SourceLine> lines;
    std::vector<std::string> source;
    for (SourceLine& line : lines_ | std::views::values) {
      const bool opens_file = lines.empty() || lines.back().file != line.file;
      if (opens_file)
        source = split(boost::erase_all_copy(try_read_file(line.file).value_or(""), "\r"), '\n');
      if (line.line > 0 && line.line <= std::ssize(source)) {
        const int previous = opens_file ? 0 : lines.back().line;
        line.above = lines_above(std::span(source).subspan(previous, line.line - 1 - previous));
        line.text = source[line.line - 1];
      }
      lines.push_back(std::move(line));
    }
    return lines;
  }

 private:
  bool is_library(const std::string& file) {
    const auto [known, is_new] = is_library_.try_emplace(file);
    if (is_new) {
      std::error_code missing;
      const std::string path = fs::canonical(file, missing);
      known->second =
          missing || path.starts_with("/usr/include/") || path.starts_with(toolkit_headers_);
    }
    return known->second;
  }

  const CodeMaps* maps_;
  std::string toolkit_headers_ = fs::weakly_canonical(toolkit_root() / "include");
  std::map<std::string, bool> is_library_;
  std::map<std::pair<LineTable::Place, std::string>, SourceLine> lines_;
};

}  // namespace

std::span<const std::string_view> sass_metrics_for_lines() { return metrics; }

std::vector<SourceLine> source_lines_of(InstructionProfile stalls, const InstructionProfile& counts,
                                        const CodeMaps& maps) {
  std::erase_if(stalls,
                [](const auto& entry) { return entry.first.function.starts_with("gpubench_"); });
  move_to_their_causes(stalls, counts, maps);
  double all_samples = 0;
  for (const auto& [reason, count] : stalls | std::views::values | std::views::join)
    all_samples += count;
  Lines lines(maps);
  const auto line_of = [&](const Instruction& instruction) -> SourceLine& {
    return lines.of(out_of_routine(instruction, counts, maps));
  };
  for (const auto& [instruction, samples] : stalls) {
    for (const auto& [reason, count] : samples) {
      if (count > 0) line_of(instruction).stalls[reason] += count / all_samples;
    }
  }
  for (const auto& [instruction, numbers] : counts)
    add_instruction(numbers, line_of(instruction).counts);
  return std::move(lines).with_their_text();
}

}  // namespace gpubench::cuda
