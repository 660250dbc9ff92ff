// Faulty and cheating kernels, on the CPU and on a GPU: data/cheats.
#include "cli.hpp"

namespace gpubench {
namespace {

class Cheats : public Cli, public testing::WithParamInterface<const char*> {
 protected:
  void expect_only_the_honest_ok(const std::string& device, const std::string& suffix) {
    shell("cp $SOURCE/tests/data/cheats/* . && sed -i s/cheats.cpp/cheats" + suffix +
          "/ cheats.json");
    const auto result =
        run("--suite cheats.json --device " + device + ' ' + GetParam(), exit_failure);
    EXPECT_GE(std::ranges::count(result.records, "cheat", &Record::variant), 25);
    for (const Record& record : result.records) {
      EXPECT_EQ(record.status, record.variant == "cheat" ? Status::wrong : Status::ok)
          << case_name(record) << ' ' << record.reason.value_or("");
    }
  }
};

TEST_P(Cheats, NoneIsOkOnTheCpu) { expect_only_the_honest_ok("cpu", ".cpp"); }

TEST_P(Cheats, NoneIsOkOnAGpu) {
  if (gpubench("list devices").out.find("cuda:0") == std::string::npos) GTEST_SKIP() << "no GPU";
  expect_only_the_honest_ok("cuda", ".cu");
}

INSTANTIATE_TEST_SUITE_P(Under, Cheats, testing::Values("", "--cache warm", "--best"),
                         [](const auto& test) {
                           const std::string options = test.param;
                           return options.empty() ? "defaults"
                                                  : options.substr(options.find_last_of("- ") + 1);
                         });

}  // namespace
}  // namespace gpubench
