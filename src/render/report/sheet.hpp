// Runs, sorted into what may share a chart: one model of device, under one regime.
#pragma once

#include "render/grouping.hpp"

namespace gpubench {

struct Sheet {
  DeviceInfo device;  // with the roofs of all its runs
  std::string regime;
  std::vector<Record> records;       // each case once, from the last run that has it
  std::vector<std::size_t> numbers;  // each one's place among the records of all runs

  std::string title() const { return device.name + ", " + regime; }
  std::size_t number_of(const Record* record) const { return numbers[record - records.data()]; }
};
std::vector<Sheet> sheets_of(std::span<const Run> runs);

}  // namespace gpubench
