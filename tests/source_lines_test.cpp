// From a scripted profile of real machine code to source lines.
#ifdef GPUBENCH_WITH_CUDA
#include "backends/cuda/source_lines.hpp"

#include "backends/cuda/toolkit.hpp"
#include "cli.hpp"

namespace gpubench::cuda {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::Field;
using testing::Pair;

class SourceLines : public Cli, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    Cli::SetUp();
    ASSERT_EQ(shell(toolkit_program("nvcc").string() + " -cubin -lineinfo -arch=" + GetParam() +
                    " $SOURCE/tests/data/gpu/lines.cu")
                  .exit_code,
              0);
    const std::string bytes = read_file(path("lines.cubin"));
    maps_.try_emplace(1, Cubin(bytes));
    code_bytes_ = Cubin(bytes).section(".text.inlined").size();
  }

  static Instruction at(std::uint64_t offset) { return {1, "inlined", offset}; }
  const Landmarks& landmarks() const { return maps_.at(1).kernels.at("inlined"); }
  std::vector<SourceLine> lines_of(const InstructionProfile& stalls,
                                   const InstructionProfile& counts = {}) const {
    return source_lines_of(stalls, counts, maps_);
  }
  InstructionProfile everywhere() const {
    InstructionProfile stalls;
    for (std::uint64_t offset = 0; offset < code_bytes_; offset += 16)
      stalls[at(offset)]["wait"] = 1;
    return stalls;
  }

 private:
  CodeMaps maps_;
  std::size_t code_bytes_ = 0;
};

TEST_P(SourceLines, InlinedHeadersCountOnTheUsersOwnLines) {
  const auto lines = lines_of(everywhere());
  EXPECT_THAT(lines, testing::Each(Field(&SourceLine::file, EndsWith("/lines.cu"))));
  for (const char* mark : {"// converts", "// waits", "// calls", "// adds"})
    EXPECT_THAT(lines, Contains(Field(&SourceLine::text, EndsWith(mark))));
  EXPECT_THAT(lines.front().above.back(), HasSubstr("float through_half"));
}

TEST_P(SourceLines, ARoutineCountsWhereItIsCalled) {
  ASSERT_FALSE(landmarks().routines.empty());
  EXPECT_THAT(lines_of({{at(landmarks().routines.begin()->first + 64), {{"wait", 5}}}}),
              ElementsAre(Field(&SourceLine::text, EndsWith("// calls"))));
}

TEST_P(SourceLines, AWaitCountsOnItsBarrier) {
  ASSERT_EQ(landmarks().barriers.size(), 1);
  EXPECT_THAT(lines_of({{at(*landmarks().barriers.begin() + 48), {{"barrier", 5}}}}),
              ElementsAre(Field(&SourceLine::text, EndsWith("// waits"))));
}

TEST_P(SourceLines, OtherCodeIsNamedByItsFunctionAndOursIsLeftOut) {
  const Instruction store{2, "_Z6vendorPf", 32};
  const auto lines = lines_of(
      {{{2, "_Z6vendorPf", 64}, {{"drain", 3}}}, {{3, "gpubench_flush", 0}, {{"wait", 97}}}},
      {{store,
        {{"inst_executed_op_global_st", 2},
         {"sectors_mem_global", 64},
         {"sectors_mem_global_ideal", 8}}}});
  ASSERT_EQ(lines.size(), 1);
  EXPECT_EQ(lines[0].text, "vendor(float*)");
  EXPECT_THAT(lines[0].stalls, ElementsAre(Pair("drain", 1)));
  EXPECT_EQ(lines[0].counts.wasted_store_sectors, 56);
}

INSTANTIATE_TEST_SUITE_P(On, SourceLines, testing::Values("sm_75", "sm_90"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace gpubench::cuda
#endif
