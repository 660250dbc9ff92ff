#include "render/report/report.hpp"

#include <fmt/format.h>

#include "render/report/charts.hpp"
#include "render/report/page_data.hpp"
#include "render/run_table.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Beyond so many problems, the page has no roofline for each one alone.
constexpr std::size_t most_rooflines = 50;

std::string_view asset(std::string_view name) {
  const std::string path = fmt::format("src/render/report/page/{}", name);
  return std::ranges::find(embedded_files(), path, &EmbeddedFile::path)->contents;
}

std::string scripts() {
  std::string text;
  for (const char* name : {"page.js", "moved.js", "source.js", "ladders.js", "heat_maps.js",
                           "distributions.js", "table.js", "hover.js", "filters.js"})
    text += asset(name);
  return text;
}

Drawing overview_of(const Sheet& sheet, const RecordGroup& records) {
  Drawing drawing = roofline_chart(sheet, records);
  drawing.append(bandwidth_chart(sheet, records));
  return drawing;
}

std::string figure(const Drawing& drawing, double width, std::string_view description,
                   std::string_view attributes = "") {
  if (drawing.elements.empty()) return "";
  return fmt::format("<figure{}>{}</figure>\n", attributes,
                     svg_picture(drawing, width, description));
}

// The first shows all problems. The filters swap it for another when only one is left.
std::string roofline_figures(const Sheet& sheet, const RecordGroup& records) {
  std::string figures =
      figure(overview_of(sheet, records), full_width, "Roofline of " + sheet.title());
  const std::vector<RecordGroup> problems = group_by(records, &Record::problem);
  if (problems.size() > 1 && problems.size() <= most_rooflines) {
    for (const RecordGroup& problem : problems) {
      const std::string& name = problem.front()->problem;
      figures += figure(overview_of(sheet, problem), full_width, "Roofline of " + name, " hidden");
    }
  }
  return figures.empty() ? "" : "<div class=\"sheet\">" + figures + "</div>\n";
}

std::string environment_of(const std::string& file, const Run& run) {
  std::string facts;
  const auto add = [&](std::string_view name, std::string_view value) {
    facts += fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(name), escaped(value));
  };
  add("records", run_summary(run));
  for (const auto& [name, value] : run.environment) add(name, value);
  if (!run.settings.suites.empty()) {
    add("settings", fmt::format("suite {}; {} cache, {} load; seed {}{}", join(run.settings.suites),
                                name_of(run.settings.cache), name_of(run.settings.load),
                                run.settings.seed, run.settings.best ? "; --best" : ""));
  }
  std::string roofs;
  for (const DeviceInfo& device : run.devices) {
    add("device", describe_device(device));
    if (const std::string table = roofs_table(device); !table.empty())
      roofs += "<pre>" + escaped(table) + "</pre>";
  }
  return fmt::format("<article><h3>{}</h3><dl>{}</dl>{}</article>\n", escaped(file), facts, roofs);
}

std::string incompleteness_of(const LoadedRuns& loaded) {
  const std::vector<std::string> files = loaded.incomplete_files();
  return files.empty() ? "" : "Not every case had run in " + join(files) + '.';
}

}  // namespace

std::string svg_report(const LoadedRuns& loaded) {
  Drawing drawing;
  std::vector<std::string> titles;
  for (const Sheet& sheet : sheets_of(loaded.runs)) {
    drawing.append(overview_of(sheet, best_of_each_shape(sheet.records)));
    titles.push_back(sheet.title());
  }
  if (drawing.elements.empty()) {
    throw InputError(
        "nothing to draw: no timed case has a count of bytes, or all are launch-bound\n"
        "  --out FILE.html shows their times");
  }
  drawing.elements.insert(0, fmt::format("<style>\n{}</style>\n", asset("chart.css")));
  return std::string(report_signature) +
         svg_picture(drawing, full_width, "Roofline of " + join(titles, "; "));
}

std::string html_report(const LoadedRuns& loaded) {
  const std::vector<Sheet> sheets = sheets_of(loaded.runs);
  std::vector<std::string> devices;
  std::string rooflines;
  std::string sizes;
  for (const Sheet& sheet : sheets) {
    if (!contains(devices, sheet.device.name)) devices.push_back(sheet.device.name);
    const RecordGroup best = best_of_each_shape(sheet.records);
    rooflines += roofline_figures(sheet, best);
    for (const RecordGroup& problem : group_by(best, &Record::problem)) {
      sizes += figure(size_chart(sheet, problem), half_width,
                      problem.front()->problem + " against size", " hidden");
    }
  }
  std::string environments;
  for (std::size_t i = 0; i < loaded.runs.size(); ++i)
    environments += environment_of(loaded.files[i], loaded.runs[i]);

  using fmt::arg;
  return std::string(report_signature) +
         fmt::format(fmt::runtime(asset("page.html")), arg("devices", escaped(join(devices))),
                     arg("warning", escaped(incompleteness_of(loaded))),
                     arg("chart_style", asset("chart.css")), arg("page_style", asset("page.css")),
                     arg("rooflines", rooflines), arg("sizes", sizes),
                     arg("environments", environments), arg("data", page_data(loaded, sheets)),
                     arg("scripts", scripts()));
}

}  // namespace gpubench
