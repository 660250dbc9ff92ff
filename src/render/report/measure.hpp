// What a problem is judged by, and how its figures and roofs are written in a chart.
#pragma once

#include "results/run.hpp"

namespace gpubench {

struct Measure {
  std::optional<double> Record::* value;
  const char* name;
  const char* unit;
  double scale;  // from the member's unit to that one

  std::string text(double amount) const;                              // "52.0 TFLOP/s"
  std::string roof_text(std::string_view roof, double amount) const;  // "L2: 10.4 TB/s"
};
inline constexpr Measure arithmetic{&Record::gflops, "Arithmetic rate", "FLOP/s", 1e9};
inline constexpr Measure bandwidth{&Record::gbps, "Bandwidth", "B/s", 1e9};
inline constexpr Measure duration{&Record::time_us, "Time", "s", 1e-6};

// Arithmetic, unless memory bounds every case. Time, if the records have no rate.
const Measure& measure_of(const RecordGroup& records);

// As a paper would write it. In a font without serifs, "l2" also reads as twelve.
std::string roof_title(std::string_view roof);

// A round number with an SI prefix: "200 G".
std::string prefixed_tick(double tick);

}  // namespace gpubench
