#include "backends/cuda/installation.hpp"
#include "cli.hpp"
#include "support/json.hpp"

namespace gpubench {
namespace {

// A workstation with nothing amiss.
constexpr const char* healthy = R"({
  "driver": {"on_pci_bus": true, "has_device_node": true, "driver_version": 13000, "runtime_version": 13000},
  "devices": [{"id": "cuda:0", "backend": "cuda", "compute_capability": 90}],
  "found": {"toolkit": "a", "nvrtc": "a", "nvcc": "a", "cublas": "a", "cupti": "a",
            "ncu": "a", "nsys": "a", "compute-sanitizer": "a"},
  "nvrtc_capabilities": [75, 80, 90, 120]})";

// What is not ok on that machine, once `changes` are made to it.
std::string complaints(const std::string& changes) {
  Json machine = Json::parse(healthy);
  machine.merge_patch(Json::parse(changes));
  std::string text;
  for (const auto& [topic, health, words] : findings_on(machine.get<cuda::Installation>())) {
    if (health != Health::ok) text += name_of(health) + ' ' + topic + ": " + words + '\n';
  }
  return text;
}

std::string without_cuda(const std::string& driver) {
  return complaints(R"({"devices": [], "driver": {)" + driver + "}}");
}

TEST(Doctor, FindsNothingOnAHealthyMachine) { EXPECT_EQ(complaints("{}"), ""); }

TEST(Doctor, SaysWhyCudaSeesNoGpu) {
  for (const auto& [driver, finding] : std::map<std::string, std::string>{
           {R"("driver_version": 0, "has_device_node": false)",
            "^fault cuda: .*no driver; install"},
           {R"("driver_version": 0)", "^fault cuda: .*libcuda.so.1 is off the path"},
           {R"("driver_version": 12040)",
            "^fault cuda: .*stops at CUDA 12.4 .* built with 13.0; upgrade the driver"},
           {R"("visible_devices": "")", "^fault cuda: .*CUDA_VISIBLE_DEVICES=\"\" hides it"},
           {R"("runtime_version": 0)", "^fault cuda: .*built without CUDA"},
           {R"("error": "system not yet initialized")",
            "^fault cuda: .*system not yet initialized; see whether nvidia-smi"},
           {R"("in_container": true, "has_device_node": false, "driver_version": 0)",
            "^fault cuda: .*--gpus all"},
           {R"("is_wsl": true, "wsl_has_driver": true, "driver_version": 0)",
            "^fault cuda: .*/usr/lib/wsl/lib"},
           {R"("is_wsl": true, "on_pci_bus": false, "has_device_node": false)",
            "^note cuda: .*there, not in Linux"},
           {R"("on_pci_bus": false, "has_device_node": false)",
            "^note cuda: no NVIDIA GPU in this machine"}}) {
    EXPECT_THAT(without_cuda(driver), ContainsRegex(finding)) << driver;
  }
}

TEST(Doctor, HoldsTheGpuAgainstTheToolkit) {
  const auto gpu = [](int capability) {
    return complaints(R"({"devices": [{"id": "cuda:0", "compute_capability": )" +
                      std::to_string(capability) + "}]}");
  };
  EXPECT_THAT(gpu(70), ContainsRegex("^fault cuda:0: .*dropped it, and starts at sm_75"));
  EXPECT_THAT(gpu(130), ContainsRegex("^fault cuda:0: .*does not know it yet"));
}

TEST(Doctor, AMissingPartCostsItsOwnFeature) {
  EXPECT_THAT(complaints(R"({"found": {"nvrtc": null}})"),
              ContainsRegex("^fault nvrtc: .*LD_LIBRARY_PATH"));
  EXPECT_THAT(complaints(R"({"found": {"ncu": null}})"),
              ContainsRegex("^note ncu: .*install nsight-compute"));
  EXPECT_THAT(complaints(R"({"counters_need_root": true})"),
              ContainsRegex("^note counters: .*ERR_NVGPUCTRPERM"));
  EXPECT_EQ(complaints(R"({"counters_need_root": true, "is_root": true})"), "");
}

TEST_F(Cli, DoctorRunsAKernelAndHasAJsonForm) {
  EXPECT_THAT(gpubench("doctor --device cpu").out,
              ContainsRegex("ok +kernel +one was run and verified on cpu"));
  const Json report = Json::parse(gpubench("doctor --device cpu --json").out);
  EXPECT_EQ(report.at("findings").back().at("topic"), "kernel");
  EXPECT_EQ(report.at("machine").at("cpu").at("devices").at(0).at("id"), "cpu");
}

}  // namespace
}  // namespace gpubench
