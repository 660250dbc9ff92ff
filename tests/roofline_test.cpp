#include "results/roofline.hpp"

#include "cli.hpp"
#include "results/run_file.hpp"

namespace gpubench {
namespace {

// 1 GB takes 1000 us from DRAM, 250 from L2 and 20,000 over the link; 1 GFLOP takes 100.
DeviceInfo round_device() {
  DeviceInfo device;
  device.sm_count = 100;
  device.caches = {{"l2", 100'000'000}};
  device.roofs.bandwidth_gbps = {
      {"dram", 1000}, {"l2", 4000}, {"link_in", 50}, {"link_out", 50}, {"link_both", 80}};
  device.roofs.compute_gflops = {{"fp32", 10'000}};
  return device;
}

Record moving(double read, double written, double time_us = 1e6) {
  return {.status = Status::ok,
          .time_us = time_us,
          .launch_floor_us = 4,
          .bytes = read + written,
          .bytes_read = read,
          .bytes_written = written};
}

std::pair<std::string, double> ceiling(const Record& record) {
  const auto [bound, least_time_us] = ceiling_of(record, round_device()).value();
  return {bound, std::round(least_time_us)};
}

Record placed(Record record) {
  place_on_roofline(record, round_device());
  return record;
}

using testing::Pair;

TEST(Roofline, AColdCasePaysDramForEveryByte) {
  EXPECT_THAT(ceiling(moving(1e9, 1e9)), Pair("dram", 2000));
  EXPECT_THAT(ceiling(moving(4e7, 4e7)), Pair("dram", 80));
  EXPECT_THAT(ceiling(moving(0, 4e7)), Pair("dram", 40));
}

TEST(Roofline, AWarmCacheServesWhatFits) {
  Record record = moving(4e7, 4e7);
  record.cache = CacheState::warm;
  EXPECT_THAT(ceiling(record), Pair("l2", 20));
  record = moving(9e7, 9e7);
  record.cache = CacheState::warm;
  EXPECT_THAT(ceiling(record), Pair("dram", 80));
  record.bytes_in_place = 9e7;
  EXPECT_THAT(ceiling(record), Pair("l2", 45));
}

TEST(Roofline, ASplitVariantPaysForEachProduct) {
  Record record = moving(1e6, 1e6);
  record.flops = 1e9;
  EXPECT_THAT(ceiling(record), Pair("compute", 100));
  record.roofline.products = 3;
  EXPECT_THAT(ceiling(record), Pair("compute", 300));
  record.roofline.compute_roof = "fp8_tensor";
  EXPECT_FALSE(ceiling_of(record, round_device()));
}

TEST(Roofline, TheLinkIsSlowerBothWaysAtOnce) {
  Record record = moving(1e9, 1e9);
  record.crosses_link = true;
  EXPECT_THAT(ceiling(record), Pair("link", 25'000));
}

TEST(Roofline, APointAboveItsRoofIsFlaggedAndNotClamped) {
  const RooflinePoint point = placed(moving(1e9, 0, 500)).roofline;
  EXPECT_EQ(point.fraction, 2);
  EXPECT_TRUE(point.above_roof);
  EXPECT_FALSE(placed(moving(1e9, 0, 995)).roofline.above_roof);
  EXPECT_FALSE(placed(moving(2e6, 0, 1.8)).roofline.above_roof);
}

TEST(Diagnosis, SaysWhatLaunchFactsAloneCan) {
  EXPECT_THAT(placed(moving(1e3, 0, 5)).diagnosis.value(), HasSubstr("launch-bound"));
  EXPECT_EQ(placed(moving(1e9, 0, 1100)).diagnosis, "at the roof: 91% of dram");
  Record record = moving(1e9, 0);
  record.launch = {.grid = {8, 2, 1}, .registers = 255, .spill_bytes = 0};
  EXPECT_THAT(placed(record).diagnosis.value(),
              HasSubstr("too few blocks to fill the device: 16 for 100 SMs"));
  record.launch->grid = {800, 1, 1};
  EXPECT_FALSE(placed(record).diagnosis);
  record.launch->spill_bytes = 64;
  EXPECT_THAT(placed(record).diagnosis.value(), HasSubstr("spills: 64 bytes"));
}

// Counters recorded on an H100: matmul at 2048 and transpose at 8192.
class RecordedCounters : public testing::Test {
 protected:
  Record fresh(const std::string& problem, const std::string& configuration) {
    for (Record record : run_.records) {
      if (record.problem != problem || !configuration_name(record).starts_with(configuration) ||
          !record.counters)
        continue;
      record.measured.reset();
      return again(record);
    }
    throw std::runtime_error("no record of " + configuration);
  }

  Record again(Record record) {
    record.diagnosis.reset();
    place_on_roofline(record, run_.devices.at(0));
    return record;
  }

 private:
  gpubench::Run run_ = read_run(source_path("tests/data/counters.json"));
};

TEST_F(RecordedCounters, GiveTheTextbookAnswerForEveryRung) {
  for (const auto& [problem, configuration, answer] : std::vector<std::array<std::string, 3>>{
           {"matmul", "naive", "^uncoalesced loads: 16.5 sectors a request"},
           {"matmul", "coalesced", "^bound by global loads.*shared memory"},
           {"matmul", "tiled", "^bound by shared memory.*registers"},
           {"matmul", "register_tiled BM=64", "^bound by shared memory"},
           {"matmul", "register_tiled BM=128", "waiting for global memory"},
           {"matmul", "vectorized BM=128 BN=256", "^near the roof: 7.% of fp32"},
           {"matmul", "pipelined", "^(at|near) the roof: ..% of fp32"},
           {"transpose", "strided", "^uncoalesced stores: 32 sectors a request, 4 would do$"},
           {"transpose", "coalesced", "^bank conflicts"},
           {"transpose", "padded", "^at the roof"},
           {"transpose", "vectorized", "^at the roof"}}) {
    EXPECT_THAT(fresh(problem, configuration).diagnosis.value(), ContainsRegex(answer))
        << configuration;
  }
}

TEST_F(RecordedCounters, TellApartVariantsThatTheFormulaCannot) {
  const Record naive = fresh("matmul", "naive");
  const Record tiled = fresh("matmul", "tiled");
  EXPECT_EQ(naive.roofline.intensity, tiled.roofline.intensity);
  EXPECT_GT(tiled.measured.value().intensity.at("l1"),
            10 * naive.measured.value().intensity.at("l1"));
}

TEST_F(RecordedCounters, PlaceAKernelThatHasNoFormulaAndContradictAWrongOne) {
  Record record = fresh("matmul", "tiled");
  const double flops = record.flops.value();
  record.flops.reset();
  EXPECT_DOUBLE_EQ(again(record).measured.value().gflops, flops / record.time_us.value() / 1e3);
  record.flops = 2 * flops;
  EXPECT_THAT(again(record).diagnosis.value(),
              HasSubstr(R"(the counters saw 0.50 times the "flops" formula)"));
}

}  // namespace
}  // namespace gpubench
