#include "cli/run_options.hpp"

#include "cli/launcher.hpp"
#include "run/device_processes.hpp"

namespace gpubench {

void RunOptions::add_to(CLI::App& command) {
  suites.add_to(command);
  command
      .add_option("--device", devices,
                  "cpu, cuda[:N] or opencl[:N]; or several, or `all` GPUs, each to run the whole "
                  "plan. By default the first GPU, or else the CPU")
      ->type_name("A,B")
      ->delimiter(',');
  command.add_option("--out", out, "The run file; by default a new one in results/")
      ->type_name("FILE");
  command.add_flag("--resume", resume, "Run only the cases that --out lacks")->needs("--out");
  command
      .add_option("--shard", shard,
                  "Run one share of the plan: I/N, from 0/N; or `auto`, under srun or mpirun")
      ->type_name("I/N");
  add_choice(command, "--cache", settings.cache, "Empty the cache before each sample, or leave it");
  add_choice(command, "--load", settings.load,
             "Rest between bursts, or run until the clock settles");
  add_choice(command, "--roofs", roofs,
             "Reuse the measured roofs, measure them again, or go without");
  const CLI::Range seconds(1e-3, 1e6, "SECONDS");
  command
      .add_option("--timeout", settings.timeout_seconds,
                  "The longest that one run of a variant may take")
      ->check(seconds)
      ->capture_default_str();
  CLI::Option* best =
      command.add_flag("--best", settings.best, "Race each variant's knobs to find the fastest");
  CLI::Option* budget = command
                            .add_option("--budget", settings.budget_seconds,
                                        "Search for this long instead of trying all")
                            ->check(seconds)
                            ->needs(best);
  command.add_option("--seed", settings.seed, "Of the search")
      ->needs(budget)
      ->capture_default_str();
  command.add_flag("--counters", settings.counters,
                   "Also read hardware counters, and diagnose each case");
  command.add_flag("--lines", settings.lines, "Also find the source lines that cost the most");
  command.add_flag("--sanitize", settings.sanitize, "Also run each case under compute-sanitizer");
}

Shard RunOptions::chosen_shard() const {
  if (shard.empty()) return {};
  return shard == "auto" ? rank_from_launcher().shard : parse_shard(shard);
}

std::vector<std::string> RunOptions::chosen_devices() const {
  if (contains(devices, "all")) {
    if (devices.size() > 1)
      throw InputError("--device: give `all`, or a list of devices, not both");
    return all_gpus();
  }
  for (const std::string& device : devices) {
    if (std::ranges::count(devices, device) > 1)
      throw InputError("--device: " + device + " is given twice");
  }
  if (!devices.empty()) return devices;
  if (shard != "auto") return {""};
  // The launcher may show each rank all the node's GPUs, or only its own.
  const std::vector<std::string> gpus = all_gpus();
  return {gpus.at(rank_from_launcher().on_this_node % gpus.size())};
}

// Ranks all get the same command line, so each adds its shard to the name.
fs::path RunOptions::output_path() const {
  fs::path path = out.empty() ? "results/" + suites.fresh_file_name() + ".json" : out;
  if (contains(std::array{".csv", ".md", ".html", ".svg"}, path.extension())) {
    throw InputError("--out: a run is JSON; name it FILE.json, and give that to export or report");
  }
  if (shard.empty() || (shard != "auto" && !out.empty())) return path;
  const auto [index, count] = chosen_shard();
  return path.replace_extension(
      fmt::format("shard-{}-of-{}{}", index, count, path.extension().string()));
}

}  // namespace gpubench
