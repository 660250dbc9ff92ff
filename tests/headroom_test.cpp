// The flush's mix, the streaming curve, and the attainable time that comes from it.
#include "backend/flush_mix.hpp"
#include "results/roofline.hpp"
#include "results/run_file.hpp"
#include "runs.hpp"

namespace gpubench {
namespace {

constexpr auto cold = CacheState::cold;

TEST(FlushMix, LeavesAsLargeAShareDirtyAsTheCaseWould) {
  const auto tiles_of = [](Traffic bytes) {
    const FlushMix mix(bytes, 1200);
    return std::array{mix.read, mix.updated, mix.written};
  };
  EXPECT_THAT(tiles_of({}), ElementsAre(1200, 0, 0));
  EXPECT_THAT(tiles_of({1e9, 4}), ElementsAre(1200, 0, 0));
  EXPECT_THAT(tiles_of({8, 4}), ElementsAre(800, 0, 400));
  EXPECT_THAT(tiles_of({8, 4, 4}), ElementsAre(600, 600, 0));
  EXPECT_THAT(tiles_of({0, 4}), ElementsAre(0, 0, 1200));
}

TEST(FlushMix, ItsWarpsWriteNoMoreThanTheCasesAndCoverItsBytes) {
  constexpr std::int64_t bytes = 3 << 20;
  for (const auto& [threads, lanes] :
       {std::pair{0, 32}, {1'000'000, 32}, {2'000'000, 16}, {4'000'000, 8}}) {
    const FlushLaunch launch({{32e6, 16e6}, threads}, bytes, 256);
    EXPECT_EQ(launch.lanes, lanes);
    const auto tiles = launch.blocks * (launch.read_pace + launch.written_pace) >> 32;
    EXPECT_THAT(tiles * 8 * lanes * 16, AllOf(testing::Le(bytes), testing::Gt(0.99 * bytes)));
  }
}

TEST(FlushMix, ACaseThatWritesLittleGetsTwiceTheCache) {
  constexpr std::int64_t cache_bytes = 1 << 20;
  const FlushLaunch launch({{1e9, 0}, 1000}, gpu_flush_in_caches * cache_bytes, 256);
  EXPECT_EQ((launch.blocks * launch.read_pace >> 32) * 256 * 16, 2 * cache_bytes);
}

// A microsecond for each 100 bytes read, two if written, and one more unless it is in place.
std::vector<StreamingPoint> round_curve() {
  std::vector<StreamingPoint> curve;
  for (const double n : {100, 400, 1600}) {
    for (const Traffic bytes : {Traffic{n, 0}, {n, n}, {n, n, n}, {0, n}})
      curve.push_back(
          {cold, bytes, (bytes.read + 2 * bytes.written) / 100 + (bytes.in_place > 0 ? 0 : 1)});
  }
  return curve;
}

double time_for(const Traffic& bytes) {
  return streaming_time_us(bytes, cold, round_curve()).value();
}

TEST(StreamingCurve, InterpolatesInSizeAndMix) {
  EXPECT_DOUBLE_EQ(time_for({400, 400}), 13);
  EXPECT_DOUBLE_EQ(time_for({1000, 0}), 11);
  EXPECT_DOUBLE_EQ(time_for({900, 100}), 12);
  EXPECT_DOUBLE_EQ(time_for({400, 400, 400}), 12);
  EXPECT_DOUBLE_EQ(time_for({400, 400, 100}), 12.75);
}

TEST(StreamingCurve, KeepsItsTimeBelowAndItsRateAbove) {
  EXPECT_DOUBLE_EQ(time_for({4, 0}), 2);
  EXPECT_DOUBLE_EQ(time_for({16'000, 0}), 170);
  EXPECT_FALSE(streaming_time_us({400, 0}, CacheState::warm, round_curve()));
}

TEST(StreamingCurve, TheNeighboursAloneGiveTheSameTime) {
  const auto whole = round_curve();
  for (const Traffic bytes : {Traffic{700, 90, 30}, {3, 5}, {50, 9000}, {400, 400}}) {
    std::vector<StreamingPoint> part;
    for (const Neighbour& one : neighbours_of(bytes, cold, whole))
      add_to_curve(whole[one.index], part);
    EXPECT_LT(part.size(), whole.size());
    EXPECT_DOUBLE_EQ(streaming_time_us(bytes, cold, part).value(), time_for(bytes));
  }
}

Record copy_of_800_bytes(double time_us, double flops = 0) {
  DeviceInfo device;
  device.roofs = {{{"dram", 0.1}}, {{"fp32", 1}}, {}, round_curve()};
  Record record = timed("copy", time_us);
  record.bytes = 2 * (record.bytes_read = record.bytes_written = 400);
  record.flops = flops;
  record.launch_floor_us = 20;
  record.launch.reset();
  place_on_roofline(record, device);
  return record;
}

TEST(Headroom, IsTheTimeOverThatOfStreamingOrOfTheArithmetic) {
  EXPECT_EQ(copy_of_800_bytes(52).headroom, 4);
  EXPECT_EQ(copy_of_800_bytes(52).diagnosis, "headroom 4.00x");
  EXPECT_EQ(copy_of_800_bytes(52, 26'000).headroom, 2);
}

TEST(Headroom, AShortCaseIsLaunchBoundOnlyIfLittleElseIsLeft) {
  EXPECT_THAT(copy_of_800_bytes(14).diagnosis.value(), HasSubstr("headroom 1.08x: launch-bound"));
  EXPECT_FALSE(telling_fraction(copy_of_800_bytes(14)));
  EXPECT_EQ(copy_of_800_bytes(26).roofline.bound, "dram");
}

using HeadroomInARun = Runs;

TEST_F(HeadroomInARun, AgreesWithTheRatesAndLeadsTheTable) {
  const Outcome outcome =
      gpubench("run --suite saxpy --variant vectorized --set n=3e6 --device cpu --out a.json");
  EXPECT_THAT(outcome.out, ContainsRegex("time +\\+/- +headroom +GFLOP/s"));
  const auto result = read_run(path("a.json"));
  const Record& record = result.records.at(0);
  EXPECT_EQ(record.flush, FlushMethod::same_mix);
  EXPECT_EQ(record.bytes_in_place, 12e6);
  EXPECT_DOUBLE_EQ(record.headroom.value(), record.time_us.value() / record.attainable_us.value());
  EXPECT_NEAR(record.roofline.fraction.value(),
              record.gbps.value() / result.devices[0].roofs.bandwidth_gbps.at("dram"), 1e-9);
  EXPECT_THAT(gpubench("export a.json --format csv").out, HasSubstr(",attainable_us,headroom,"));
}

TEST_F(HeadroomInARun, TwoFlushesAreNeitherComparedNorMerged) {
  gpubench::Run run = run_of({timed("a", 100)});
  save("old.json", run);
  run.records[0].flush = FlushMethod::same_mix;
  save("new.json", run);
  EXPECT_THAT(
      refusal_of("compare old.json new.json"),
      AllOf(HasSubstr("flush: read against same_mix"), HasSubstr("measure the base again")));
  EXPECT_EQ(gpubench("compare old.json new.json --allow-different").exit_code, 0);
  EXPECT_THAT(refusal_of("merge old.json new.json --out m.json"), HasSubstr("flushed by reading"));
  gpubench("report old.json new.json --out r.html");
  EXPECT_THAT(read_file(path("r.html")), AllOf(HasSubstr("cold cache (flushed by reading), burst"),
                                               HasSubstr("cold cache, burst")));
}

}  // namespace
}  // namespace gpubench
