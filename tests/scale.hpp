// A small problem of a user's own, whose variant can be told to misbehave: data/cpu/scale.cpp.
#pragma once

#include "cli.hpp"

namespace gpubench {

// A problem whose variant takes a known time: data/cpu/valley.cpp.
inline std::string valley(const std::string& knobs, int step_us) {
  return R"({"problem": {"name": "valley", "reference": "walk", "buffers": {"y": {"type": "i32", "count": 1, "role": "out"}}},
    "sampling": {"max_seconds": 0}, "shapes": {"step_us": )" +
         std::to_string(step_us) + R"(}, "variants": {"name": "walk", "knobs": )" + knobs +
         R"(, "host": ")" + source_path("tests/data/cpu/valley.cpp").string() + "\"}}";
}

class Scale : public Cli {
 protected:
  // `ways` is the JSON for the values of the knob `how`.
  static std::string suite(const std::string& ways) {
    const std::string host =
        R"("host": ")" + source_path("tests/data/cpu/scale.cpp").string() + '"';
    return R"({"problem": {"name": "scale", "flops": "n", "reference": "plain", "buffers": {
        "x": {"type": "f32", "count": "n", "role": "in"},
        "y": {"type": "f32", "count": "n", "role": "out"}}},
      "shapes": {"n": 1000}, "sampling": {"max_seconds": 0},
      "variants": [{"name": "plain", "knobs": {"how": "right"}, )" +
           host + R"(},
                   {"name": "mine", "knobs": {"how": )" +
           ways + "}, " + host + "}]}";
  }

  gpubench::Run run_text(const std::string& text, int exit_code = 0,
                         const std::string& options = "") {
    write("s.json", text);
    return run("--suite s.json --device cpu " + options, exit_code);
  }
};

}  // namespace gpubench
