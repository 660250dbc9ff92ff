// Gives the same bytes to every reader. Each must accept them or throw InputError.
#pragma once

#include "results/compare.hpp"
#include "results/load.hpp"
#include "results/merge.hpp"
#include "suite/kernel_scan.hpp"
#include "suite/npy.hpp"
#include "suite/plan.hpp"

namespace gpubench {

// Returns how many accepted them.
inline int feed_readers(const fs::path& file) {
  const auto accepts = [](const std::function<void()>& read) {
    try {
      read();
      return 1;
    } catch (const InputError&) {
      return 0;
    }
  };
  const std::string text = read_file(file);
  const Bindings names = {{"n", 3}};
  find_kernels(text, [](std::string_view /*file*/) { return true; });
  return accepts([&] { Expression(text, "").evaluate({&names}); }) +
         accepts([&] { read_npy(file, ElementType::f16); }) +
         accepts([&] { make_plan(load_suite_file(file, ""), {.backend = "cpu"}); }) + accepts([&] {
           const LoadedRuns twice{{"a", "b"}, std::vector(2, load_run(file))};
           merge_runs(twice);
           compare_runs(std::span(twice.runs).first(1), std::span(twice.runs).last(1));
         });
}

}  // namespace gpubench
