#include "render/report/page_data.hpp"

#include <algorithm>

#include "render/numbers.hpp"
#include "render/report/fields.hpp"
#include "render/report/measure.hpp"
#include "render/report/script_json.hpp"
#include "results/compare.hpp"

namespace gpubench {
namespace {

std::vector<Entry> entries_of(const LoadedRuns& loaded) {
  const auto folder_of = [](const std::string& file) {
    return file.substr(0, file.rfind('/') + 1);
  };
  const std::string folder = folder_of(loaded.files.front());
  const bool share_a_folder =
      std::ranges::count(loaded.files, folder, folder_of) == std::ssize(loaded.files);
  std::vector<Entry> entries;
  for (std::size_t i = 0; i < loaded.runs.size(); ++i) {
    const Run& run = loaded.runs[i];
    const auto file = std::string_view(loaded.files[i]).substr(share_a_folder ? folder.size() : 0);
    const std::size_t first = entries.size();
    for (const Record& record : run.records)
      entries.push_back({&record, &run.devices.at(record.device), file});
    const Vendors vendors(run);
    for (const RecordGroup& group : group_by_workload(run.records)) {
      const Record* vendor = vendors.beside(group);
      for (const Record* record : group)
        entries[first + (record - run.records.data())].vendor = vendor;
    }
  }
  return entries;
}

// Between Tukey's outer fences, so that one stray sample does not squeeze the rest into one bin.
std::string histogram_json(const Record& record) {
  std::vector<double> samples = record.samples_us;
  if (samples.size() < 2 || !record.time_us) return "null";
  const auto quartile = [&](std::ptrdiff_t which) {
    const auto nth = samples.begin() + which * std::ssize(samples) / 4;
    std::ranges::nth_element(samples, nth);
    return *nth;
  };
  const double lower = quartile(1);
  const double upper = quartile(3);
  const double reach = std::max(3 * (upper - lower), std::abs(upper) / 100);
  const std::size_t strays = std::erase_if(
      samples, [&](double sample) { return sample < lower - reach || sample > upper + reach; });
  const auto [least, most] = std::ranges::minmax(samples);
  const auto place_of = [&](double time_us) {
    const double place = (time_us - least) / (most - least);
    return std::isnan(place) ? 0.5 : std::clamp(place, 0.0, 0.999);
  };
  std::array<int, 24> bins{};
  for (const double sample : samples)
    ++bins.at(static_cast<std::size_t>(place_of(sample) * bins.size()));
  return fmt::format(R"({{"bins":[{}],"from":"{}","to":"{}","estimate":{:.3f},"strays":{}}})",
                     fmt::join(bins, ","), format_time(least), format_time(most),
                     place_of(*record.time_us), strays);
}

std::string line_json(const SourceLine& line) {
  const auto share_json = [](double share) {
    return fmt::format("[{},{}]", json_text(format_percent(share)), json_number(share));
  };
  return fmt::format(
      R"({{"file":{},"number":{},"text":{},"above":{},"time":{},"waste":{},"finding":{}}})",
      json_text(line.file), line.line, json_text(line.text), json_array(line.above, json_text),
      share_json(line.time_share), share_json(line.waste_share), json_text(line.finding));
}

std::string record_json(const Entry& entry) {
  const auto cell_json = [&](const Field& field) {
    const auto [text, number] = field.cell_of(*entry.record, entry);
    return number ? fmt::format("[{},{}]", json_text(text), json_number(number)) : json_text(text);
  };
  const auto knob_json = [](const Binding& knob) {
    return fmt::format("[{},{}]", json_text(knob.name), json_text(to_text(knob.value)));
  };
  return fmt::format("\n{{\"cells\":{},\"knobs\":{},\"histogram\":{},\"lines\":{}}}",
                     json_array(record_fields(), cell_json),
                     json_array(entry.record->knobs, knob_json), histogram_json(*entry.record),
                     json_array(entry.record->lines, line_json));
}

// Each variant's best configuration or, if none was timed, the one that says why.
RecordGroup rungs_of(const RecordGroup& workload) {
  RecordGroup rungs;
  for (const RecordGroup& variant : group_by(workload, &Record::variant)) {
    const RecordGroup best = best_of_each_variant(variant);
    rungs.push_back(best.empty() ? std::ranges::max(variant, {}, &Record::status) : best.front());
  }
  return rungs;
}

std::string workload_json(const Sheet& sheet, const RecordGroup& workload) {
  const Measure& measure = measure_of(workload);
  const auto number_json = [&](const Record* record) {
    return fmt::to_string(sheet.number_of(record));
  };
  const auto rate_json = [&](const Record* record) {
    const std::optional<double> amount = record->*measure.value;
    return json_text(amount ? measure.text(*amount) : "");
  };
  const Record* vendor = vendor_record(workload);
  return fmt::format(R"({{"name":{},"sheet":{},"records":{},"rates":{},"rungs":{},"vendor":{}}})",
                     json_text(workload_name(*workload.front())), json_text(sheet.title()),
                     json_array(workload, number_json), json_array(workload, rate_json),
                     json_array(rungs_of(workload), number_json),
                     vendor != nullptr ? number_json(vendor) : "null");
}

// The largest shape of every problem comes first, then the second largest, and so on.
std::string workloads_json(std::span<const Sheet> sheets) {
  std::multimap<std::size_t, std::string> by_rank;
  for (const Sheet& sheet : sheets) {
    std::vector<RecordGroup> workloads = group_by_workload(sheet.records);
    std::ranges::sort(workloads, {}, [](const RecordGroup& group) {
      return std::pair(-group.front()->bytes, group.front());
    });
    std::unordered_map<std::string, std::size_t> ranks;
    for (const RecordGroup& workload : workloads)
      by_rank.emplace(ranks[workload.front()->problem]++, workload_json(sheet, workload));
  }
  return json_array(by_rank, [](const auto& ranked) { return '\n' + ranked.second; });
}

// Two runs that cannot be compared may still be two parts of one picture.
std::string moves_json(std::span<const Run> runs, std::span<const Entry> entries) {
  if (runs.size() != 2) return "null";
  Comparison comparison;
  try {
    comparison = compare_runs(runs.first(1), runs.last(1));
  } catch (const InputError& refusal) {
    const std::string_view reason = refusal.what();
    return fmt::format(R"({{"refusal":{}}})", json_text(reason.substr(0, reason.find('\n'))));
  }
  std::unordered_map<const Record*, std::size_t> numbers;
  for (const Entry& entry : entries) numbers.emplace(entry.record, numbers.size());
  const auto case_json = [&](const CaseComparison& one) {
    return fmt::format(
        R"({{"record":{},"name":{},"verdict":"{}","before":"{}","after":"{}","change":{},)"
        R"("interval":{},"remark":{}}})",
        numbers.at(&one.record()), json_text(one.name()), name_of(one.verdict),
        format_time(one.before.time_us), format_time(one.after.time_us), json_number(one.change),
        one.interval ? json_array(*one.interval, json_number) : "null", json_text(one.remark));
  };
  return fmt::format(R"({{"threshold":{},"differences":{},"caveats":{},"cases":{}}})",
                     comparison.threshold, json_array(comparison.differences, json_text),
                     json_array(comparison.caveats, json_text),
                     json_array(comparison.cases, case_json));
}

}  // namespace

std::string page_data(const LoadedRuns& loaded, std::span<const Sheet> sheets) {
  const std::vector<Entry> entries = entries_of(loaded);
  const auto field_json = [](const Field& field) {
    return fmt::format(R"({{"name":"{}","inTable":{}}})", field.name,
                       field.place == Field::Place::table);
  };
  return fmt::format(R"({{"files":{},"fields":{},"records":{},"workloads":{},"comparison":{}}})",
                     json_array(loaded.files, json_text), json_array(record_fields(), field_json),
                     json_array(entries, record_json), workloads_json(sheets),
                     moves_json(loaded.runs, entries));
}

}  // namespace gpubench
