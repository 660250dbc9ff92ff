#include "render/comparison.hpp"

#include <fmt/format.h>

#include "render/markdown.hpp"
#include "render/numbers.hpp"
#include "support/json_list.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

using Cases = std::span<const CaseComparison>;

const std::vector<Column> columns = {{"verdict", left}, {"case", left},   {"base"},         {"new"},
                                     {"change"},        {"95% interval"}, {"remarks", left}};

std::string signed_percent(double fraction) { return fmt::format("{:+.1f}%", 100 * fraction); }

Row comparison_row(const CaseComparison& one, std::string name, std::string remark) {
  const auto [low, high] = one.interval.value_or(std::array{0.0, 0.0});
  return {name_of(one.verdict),
          std::move(name),
          format_time(one.before.time_us),
          format_time(one.after.time_us),
          one.change ? signed_percent(*one.change) : "",
          one.interval ? signed_percent(low) + " to " + signed_percent(high) : "",
          std::move(remark)};
}

std::map<Verdict, std::size_t> tally_of(const Comparison& comparison) {
  std::map<Verdict, std::size_t> tally;
  for (const CaseComparison& one : comparison.cases) ++tally[one.verdict];
  return tally;
}

// "1 slower, 2 undecided, 57 same; threshold 2%"
std::string summary_of(const Comparison& comparison) {
  std::vector<std::string> parts;
  for (const auto& [verdict, count] : tally_of(comparison)) {
    parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return fmt::format("{}; threshold {:g}%", join(parts), 100 * comparison.threshold);
}

std::string headline_of(const Comparison& comparison) {
  const auto count =
      std::ranges::count_if(comparison.cases, is_regression, &CaseComparison::verdict);
  if (count > 0) return counted(count, "regression");
  const std::size_t likely = comparison.likely_regressions();
  return likely > 0 ? counted(likely, "likely regression") : "no regression found";
}

// It ends the last line, which is all that many read.
std::string limit_of(const Comparison& comparison) {
  const std::optional<double> slowdown = comparison.unseen_slowdown();
  if (!slowdown) return "";
  return fmt::format("; a slowdown of up to {:.1f}% could have gone unseen", 100 * *slowdown);
}

bool needs_attention(const CaseComparison& one) {
  return is_regression(one.verdict) || one.is_likely_slower;
}

std::vector<std::string> warnings_of(const Comparison& comparison) {
  std::vector<std::string> warnings = comparison.differences;
  warnings.insert(warnings.end(), comparison.caveats.begin(), comparison.caveats.end());
  return warnings;
}

// GitHub takes 65,536 characters. A comment has two tables, and a list of warnings.
constexpr std::size_t most_table_bytes = 24'000;
constexpr std::size_t most_table_rows = 100;
constexpr std::size_t most_warning_bytes = 4'000;

std::string markdown_excerpt(Cases cases) {
  std::vector<Row> rows;
  std::size_t bytes = 0;
  for (const CaseComparison& one : cases.first(std::min(cases.size(), most_table_rows))) {
    Row row = comparison_row(one, markdown_code(one.name()), markdown_text(one.remark));
    if (needs_attention(one)) row.front() = "**" + row.front() + "**";
    const std::string line = join(row, " | ");
    bytes += line.size() + std::ranges::count(line, '|');  // each may need a backslash
    if (bytes > most_table_bytes) break;
    rows.push_back(std::move(row));
  }
  const std::size_t rest = cases.size() - rows.size();
  return markdown_table(columns, rows) + (rest > 0 ? fmt::format("\nAnd {} more.\n", rest) : "");
}

Json json_of(const CaseSide& side) {
  if (side.record == nullptr) return nullptr;
  Json json;
  json["status"] = side.record->status;
  json["knobs"] = side.record->knobs;
  json["time_us"] = side.time_us;
  json["runs"] = side.repeats;
  return json;
}

Json json_of(const CaseComparison& one) {
  Json json;
  json["verdict"] = one.verdict;
  json["likely_slower"] = one.is_likely_slower;
  json["problem"] = one.record().problem;
  json["shape"] = one.record().shape;
  json["variant"] = one.record().variant;
  json["conditions"] = one.conditions;
  json["base"] = json_of(one.before);
  json["new"] = json_of(one.after);
  json["change"] = one.change;
  json["interval"] = one.interval;
  json["remark"] = one.remark;
  return json;
}

}  // namespace

std::string comparison_table(const Comparison& comparison, bool lists_all) {
  constexpr std::size_t few = 10;
  std::map<Verdict, std::size_t> seen;
  std::vector<Row> rows;
  for (const CaseComparison& one : comparison.cases) {
    if (++seen[one.verdict] > few && !lists_all && !needs_attention(one)) continue;
    rows.push_back(comparison_row(one, one.name(), one.remark));
  }
  std::string text = text_table(columns, rows);
  if (const std::size_t rest = comparison.cases.size() - rows.size(); rest > 0) {
    text += fmt::format("  and {} more; --all lists them\n", rest);
  }
  text += '\n';
  for (const std::string& warning : warnings_of(comparison)) text += indented(warning, "note: ");
  return text + fmt::format("{}: {}{}\n", headline_of(comparison), summary_of(comparison),
                            limit_of(comparison));
}

std::string comparison_markdown(const Comparison& comparison) {
  std::string text = fmt::format("### gpubench: {}\n\n{}{}\n", headline_of(comparison),
                                 summary_of(comparison), limit_of(comparison));
  for (const std::string& warning : warnings_of(comparison)) {
    const std::string line = "\n> **Note:** " + markdown_code(warning) + '\n';
    if (text.size() + line.size() <= most_warning_bytes) text += line;
  }
  const auto unmoved =
      std::ranges::partition_point(comparison.cases, [](const CaseComparison& one) {
        return one.verdict <= Verdict::faster || one.is_likely_slower;
      });
  const Cases moved(comparison.cases.begin(), unmoved);
  const Cases others(unmoved, comparison.cases.end());
  if (!moved.empty()) text += '\n' + markdown_excerpt(moved);
  if (!others.empty()) {
    text += fmt::format("\n<details><summary>{}</summary>\n\n{}\n</details>\n",
                        counted(others.size(), moved.empty() ? "case" : "other case"),
                        markdown_excerpt(others));
  }
  return text;
}

std::string comparison_json(const Comparison& comparison) {
  Json head = {{"regression", comparison.has_regression()},
               {"likely_regression", comparison.likely_regressions() > 0},
               {"unseen_slowdown", comparison.unseen_slowdown().value_or(0)},
               {"threshold", comparison.threshold},
               {"differences", comparison.differences},
               {"caveats", comparison.caveats}};
  for (const std::string& name : enum_names<Verdict>()) head["counts"][name] = 0;
  for (const auto& [verdict, count] : tally_of(comparison))
    head["counts"][name_of(verdict)] = count;
  JsonWithList json(head, "cases");
  for (const CaseComparison& one : comparison.cases) json.add(json_of(one));
  return std::move(json).finish();
}

}  // namespace gpubench
