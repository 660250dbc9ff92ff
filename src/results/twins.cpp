#include "results/twins.hpp"

#include <algorithm>

#include "results/group_by.hpp"

namespace gpubench {
namespace {

constexpr double lag = 0.03;  // healthy H100s differ by about 1%

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace

std::vector<Laggard> find_laggards(const Run& run) {
  RecordGroup telling;
  for (const Record& record : run.records) {
    if (record.time_us && record.roofline.bound != "launch") telling.push_back(&record);
  }
  const auto case_and_model = [&](const Record& record) {
    return case_identity(record) + run.devices.at(record.device).name;
  };
  std::map<std::size_t, std::vector<double>> slowdowns;
  for (const RecordGroup& twins : group_by(telling, case_and_model)) {
    for (const Record* record : twins) {
      std::vector<double> others;
      for (const Record* other : twins) {
        if (other != record) others.push_back(other->time_us.value_or(0));
      }
      if (!others.empty())
        slowdowns[record->device].push_back(record->time_us.value_or(0) / median(others) - 1);
    }
  }
  std::vector<Laggard> laggards;
  for (const auto& [device, by_case] : slowdowns) {
    if (median(by_case) > lag) laggards.push_back({device, median(by_case), by_case.size()});
  }
  return laggards;
}

}  // namespace gpubench
