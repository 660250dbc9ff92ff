// Runs as Google Benchmark's JSON, for its compare.py and for the dashboards that read it.
#pragma once

#include "results/run.hpp"

namespace gpubench {

// A case's repetitions are its records in the several runs, not its samples: a test on samples of
// one process would find differences that the next process does not repeat.
std::string to_google_benchmark(std::span<const Run> runs);

}  // namespace gpubench
