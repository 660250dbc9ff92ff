#include "render/terminal_plot.hpp"

#include <fmt/format.h>

#include <ranges>

#include "render/scene.hpp"
#include "render/text_table.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr int plot_columns = 66;
constexpr int rows = 18;

// Each tick's text, by its cell.
std::map<int, std::string> ticks_of(const Axis& axis) {
  std::map<int, std::string> ticks;
  for (const double tick : axis.ticks(1))
    ticks[static_cast<int>(axis.position(tick))] = tick_text(tick);
  return ticks;
}

// Lines are drawn in Braille, which gives each cell two dots by four. Row 0 is the lowest.
class Canvas {
 public:
  void dot(double x, double y) {
    if (x < 0 || x >= plot_columns || y < 0 || y >= rows) return;
    constexpr std::array<std::array<unsigned, 4>, 2> bits = {
        {{0x40, 0x04, 0x02, 0x01}, {0x80, 0x20, 0x10, 0x08}}};
    cell(static_cast<int>(x), static_cast<int>(y)).dots |=
        bits.at(static_cast<int>(2 * x) % 2).at(static_cast<int>(4 * y) % 4);
  }

  void write(int column, int row, std::string_view text) {
    for (const char letter : text) {
      if (column >= 0 && column < plot_columns && row >= 0 && row < rows)
        cell(column, row).letter = letter;
      ++column;
    }
  }

  // Whether a word would stand clear of the edges and of all other letters.
  bool has_room(int column, int row, int length) {
    if (column < 0 || column + length > plot_columns) return false;
    for (int at = std::max(0, column - 1); at <= std::min(plot_columns - 1, column + length);
         ++at) {
      if (cell(at, row).letter != 0) return false;
    }
    return true;
  }

  std::string line(int row) {
    std::string text;
    for (int column = 0; column < plot_columns; ++column) {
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

  std::array<std::array<Cell, plot_columns>, rows> cells_{};
};

void draw_roofs_in_braille(Canvas& canvas, const Scene& scene) {
  const double widest = std::ranges::max(scene.slopes | std::views::values);
  const double highest = std::ranges::max(scene.ceilings | std::views::values);
  for (int step = 0; step < 4 * plot_columns; ++step) {
    const double column = step / 4.0;
    const double intensity = scene.intensity.value(column);
    for (const double gbps : scene.slopes | std::views::values) {
      if (gbps * intensity <= highest) canvas.dot(column, scene.gflops.position(gbps * intensity));
    }
    for (const double gflops : scene.ceilings | std::views::values) {
      if (gflops <= widest * intensity) canvas.dot(column, scene.gflops.position(gflops));
    }
  }
}

// Each name goes on its slope, in the lowest row where it covers no point and no other name.
void name_slopes(Canvas& canvas, const Scene& scene) {
  for (const auto& [name, gbps] : scene.slopes) {
    for (int row = 1; row < rows; ++row) {
      const int column =
          static_cast<int>(scene.intensity.position(scene.gflops.value(row + 0.5) / gbps)) - 1;
      if (!canvas.has_room(column, row, static_cast<int>(name.size()))) continue;
      canvas.write(column, row, printable(name));
      break;
    }
  }
}

// Returns the legend.
std::string draw_points(Canvas& canvas, const Scene& scene) {
  constexpr std::string_view letters = "ABCDEFGHJKLMNPQRSTUVWXYZ*";
  const RecordGroup largest = largest_of_each_variant(scene.points);
  std::vector<std::string> variants;
  std::string legend;
  for (const Record* point : scene.points) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(variants, point->variant) - variants.begin());
    const std::string_view letter = letters.substr(std::min(index, letters.size() - 1), 1);
    if (index == variants.size())
      legend += fmt::format("  {} {}", letter, variants.emplace_back(point->variant));
    // The measured spots of every size would bury each other.
    std::vector<Spot> spots = spots_of(*point);
    if (!contains(largest, point)) spots.resize(1);
    for (const Spot& spot : spots | std::views::reverse) {
      canvas.write(static_cast<int>(scene.intensity.position(spot.intensity)),
                   static_cast<int>(scene.gflops.position(spot.gflops)),
                   fmt::format("{}{}", letter, spot.level == "dram" ? "d" : spot.letter()));
    }
  }
  if (has_measured_spots(scene))
    legend += "\n  Ad, A2, A1: measured at DRAM, L2 and L1; A alone: algorithmic";
  return legend;
}

}  // namespace

std::string terminal_roofline(const DeviceInfo& device, std::span<const Record> records) {
  Scene scene = scene_of(device, best_of_each_shape(records));
  if (scene.slopes.empty() || scene.ceilings.empty()) return "";
  if (scene.points.empty() && !records.empty()) return "";
  scene.intensity.length = plot_columns;
  scene.gflops.length = rows;

  Canvas canvas;
  draw_roofs_in_braille(canvas, scene);
  const std::string legend = draw_points(canvas, scene);
  name_slopes(canvas, scene);
  std::map<int, std::vector<std::string>> margin;
  for (const auto& [name, gflops] : scene.ceilings)
    margin[static_cast<int>(scene.gflops.position(gflops))].push_back(name);

  std::string text = "\n  GFLOP/s\n";
  auto row_ticks = ticks_of(scene.gflops);
  for (int row = rows - 1; row >= 0; --row) {
    text += fmt::format("{:>9} {}{} {}", row_ticks[row], row_ticks[row].empty() ? "│" : "┤",
                        canvas.line(row), join(margin[row]));
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  const auto column_ticks = ticks_of(scene.intensity);
  std::string rule;
  std::string numbers;
  for (int column = 0; column < plot_columns; ++column) {
    rule += column_ticks.contains(column) ? "┬" : "─";
    if (column_ticks.contains(column) && std::ssize(numbers) <= column) {
      numbers += std::string(column - numbers.size(), ' ') + column_ticks.at(column) + ' ';
    }
  }
  return text +
         fmt::format("{0:10}└{1}\n{0:11}{2:<{3}} FLOP/byte, {4}\n", "", rule, numbers, plot_columns,
                     intensity_kinds(scene)) +
         indented(legend, std::string(9, ' '));
}

}  // namespace gpubench
