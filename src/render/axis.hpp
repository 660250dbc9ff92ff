// Values laid along a length of a chart, in any unit: pixels, or the cells of a terminal.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gpubench {

// Whether a logarithmic axis can hold the value. A run file may contain any number.
bool is_plottable(std::optional<double> value);

struct Axis {
  enum class Scale : bool { logarithmic, linear };
  double low = 0;
  double high = 0;  // zero until the axis covers something
  double length = 1;
  Scale scale = Scale::logarithmic;

  void cover(double from, double to);
  double position(double value) const;
  double value(double position) const;

  // Round values, at least `spacing` apart.
  std::vector<double> ticks(double spacing) const;
  // The multiples of each power of ten, on a logarithmic axis whose decades are at least so long.
  std::vector<double> minor_ticks(double decade_length) const;
};

std::string tick_text(double tick);  // "0.01", "10,000"

}  // namespace gpubench
