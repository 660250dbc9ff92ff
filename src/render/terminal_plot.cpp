#include "render/terminal_plot.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "render/text_table.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr int columns = 66;
constexpr int rows = 18;

// A logarithmic axis, laid over a number of cells.
struct Axis {
  double low;
  double high;
  int cells;

  double position(double value) const {
    return cells * std::log(value / low) / std::log(high / low);
  }
  double value(double position) const { return low * std::pow(high / low, position / cells); }

  // Each power of ten on the axis, with its cell.
  std::map<int, std::string> ticks() const {
    std::map<int, std::string> ticks;
    for (auto power = static_cast<int>(std::ceil(std::log10(low))); std::pow(10, power) < high;
         ++power) {
      const double tick = std::pow(10, power);
      ticks[static_cast<int>(position(tick))] =
          tick < 1 ? fmt::format("{:g}", tick)
                   : fmt::format("{}", fmt::group_digits(std::llround(tick)));
    }
    return ticks;
  }
};

// Lines are drawn in Braille, which gives each cell two dots by four. Row 0 is the lowest.
class Canvas {
 public:
  void dot(double x, double y) {
    if (x < 0 || x >= columns || y < 0 || y >= rows) return;
    constexpr std::array<std::array<unsigned, 4>, 2> bits = {
        {{0x40, 0x04, 0x02, 0x01}, {0x80, 0x20, 0x10, 0x08}}};
    cell(static_cast<int>(x), static_cast<int>(y)).dots |=
        bits.at(static_cast<int>(2 * x) % 2).at(static_cast<int>(4 * y) % 4);
  }

  void write(int column, int row, std::string_view text) {
    for (const char letter : text) {
      if (column >= 0 && column < columns && row >= 0 && row < rows)
        cell(column, row).letter = letter;
      ++column;
    }
  }

  std::string line(int row) {
    std::string text;
    for (int column = 0; column < columns; ++column) {
      const auto [letter, dots] = cell(column, row);
      if (letter != 0 || dots == 0) {
        text += letter != 0 ? letter : ' ';
      } else {  // U+2800 + dots, in UTF-8
        text += {'\xe2', static_cast<char>(0xa0U | dots >> 6U),
                 static_cast<char>(0x80U | (dots & 0x3fU))};
      }
    }
    return text;
  }

 private:
  struct Cell {
    char letter = 0;
    unsigned dots = 0;
  };
  Cell& cell(int column, int row) { return cells_.at(row).at(column); }

  std::array<std::array<Cell, columns>, rows> cells_{};
};

struct Scene {
  std::map<std::string, double> slopes;    // GB/s
  std::map<std::string, double> ceilings;  // GFLOP/s
  RecordGroup points;
};

Scene scene_of(const DeviceInfo& device, std::span<const Record> records) {
  Scene scene;
  for (const RecordGroup& group : group_by_workload(records)) {
    for (const Record* record : best_of_each_variant(group)) {
      // A launch-bound point says nothing of the roofs, and would stretch the axes.
      if (record->gflops > 0 && record->roofline.intensity > 0 &&
          record->roofline.bound != "launch")
        scene.points.push_back(record);
    }
  }
  const auto any_point = [&](auto test) {
    return records.empty() || std::ranges::any_of(scene.points, test);
  };
  for (const auto& [name, gbps] : device.roofs.bandwidth_gbps) {
    const bool is_link = name.starts_with("link");
    if (name.starts_with("dram_") || (is_link && name != "link_both")) continue;
    if (is_link ? any_point(&Record::crosses_link) : records.empty() || name != "shared")
      scene.slopes[name] = gbps;
  }
  for (const auto& roof : device.roofs.compute_gflops) {
    if (any_point([&](const Record* point) { return point->roofline.compute_roof == roof.first; }))
      scene.ceilings.insert(roof);
  }
  return scene;
}

}  // namespace

std::string terminal_roofline(const DeviceInfo& device, std::span<const Record> records) {
  const Scene scene = scene_of(device, records);
  if (scene.slopes.empty() || scene.ceilings.empty()) return "";
  const auto [narrowest, widest] = std::ranges::minmax(scene.slopes | std::views::values);
  const auto [lowest, highest] = std::ranges::minmax(scene.ceilings | std::views::values);
  Axis x{lowest / widest / 8, highest / narrowest * 4, columns};
  Axis y{lowest / 30, highest * 1.3, rows};
  for (const Record* point : scene.points) {
    const double intensity = point->roofline.intensity.value_or(1);
    x = {std::min(x.low, intensity / 2), std::max(x.high, intensity * 2), columns};
    y = {std::min(y.low, point->gflops.value_or(1) / 2),
         std::max(y.high, point->gflops.value_or(1) * 1.3), rows};
  }

  Canvas canvas;
  for (int step = 0; step < 4 * columns; ++step) {
    const double column = step / 4.0;
    for (const double gbps : scene.slopes | std::views::values) {
      if (gbps * x.value(column) <= highest) canvas.dot(column, y.position(gbps * x.value(column)));
    }
    for (const double gflops : scene.ceilings | std::views::values) {
      if (gflops <= widest * x.value(column)) canvas.dot(column, y.position(gflops));
    }
  }
  int label_row = 1;  // each slope on a row of its own, since they can lie close together
  for (const auto& [name, gbps] : scene.slopes) {
    label_row = std::max(label_row + 1, static_cast<int>(y.position(gbps * x.low)) + 2);
    canvas.write(static_cast<int>(x.position(y.value(label_row + 0.5) / gbps)) - 1, label_row,
                 name);
  }
  std::map<int, std::vector<std::string>> margin;
  for (const auto& [name, gflops] : scene.ceilings)
    margin[static_cast<int>(y.position(gflops))].push_back(name);

  std::vector<std::string> variants;
  std::string legend;
  constexpr std::string_view letters = "ABCDEFGHJKLMNPQRSTUVWXYZ*";
  for (const Record* point : scene.points) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(variants, point->variant) - variants.begin());
    const std::string_view letter = letters.substr(std::min(index, letters.size() - 1), 1);
    if (index == variants.size())
      legend += fmt::format("  {} {}", letter, variants.emplace_back(point->variant));
    canvas.write(static_cast<int>(x.position(point->roofline.intensity.value_or(1))),
                 static_cast<int>(y.position(point->gflops.value_or(1))), letter);
  }

  std::string text = "\n  GFLOP/s\n";
  auto row_ticks = y.ticks();
  for (int row = rows - 1; row >= 0; --row) {
    text += fmt::format("{:>9} {}{} {}", row_ticks[row], row_ticks[row].empty() ? "│" : "┤",
                        canvas.line(row), join(margin[row]));
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  const auto column_ticks = x.ticks();
  std::string rule;
  std::string numbers;
  for (int column = 0; column < columns; ++column) {
    rule += column_ticks.contains(column) ? "┬" : "─";
    if (column_ticks.contains(column) && std::ssize(numbers) <= column) {
      numbers += std::string(column - numbers.size(), ' ') + column_ticks.at(column) + ' ';
    }
  }
  return text +
         fmt::format("{0:10}└{1}\n{0:11}{2:<{3}} FLOP/byte, algorithmic\n", "", rule, numbers,
                     columns) +
         indented(legend, std::string(9, ' '));
}

}  // namespace gpubench
