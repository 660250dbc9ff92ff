#include "backends/cuda/toolkit.hpp"
#include "cli.hpp"

namespace gpubench {
namespace {

#ifdef GPUBENCH_WITH_CUDA

class OwnKernel : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    write("k.cu", R"(#include "inc/factor.h"
      extern "C" __global__ void scale(const float* x, float* y, int n, float by) {
        if (threadIdx.x < n) y[threadIdx.x] = by * factor * x[threadIdx.x];
      })");
    write("inc/factor.h", "constexpr float factor = 2;");
  }

  Outcome check(const std::string& from = "{", const std::string& to = "{",
                const std::string& options = "") {
    write("s.json", replaced(R"({"problem": {"name": "scale", "buffers": {
        "x": {"type": "f32", "count": "n", "role": "in"}, "y": {"type": "f32", "count": "n", "role": "out"}}},
      "shapes": {"n": 32},
      "variants": {"name": "mine", "source": "k.cu", "kernel": "scale", "grid": 1, "block": 32, "args": ["x", "y", "n", 2.0]}})",
                             from, to));
    return shell("GPUBENCH_CACHE=cache gpubench check --suite s.json " + options);
  }
};

TEST_F(OwnKernel, ArgumentsAreHeldAgainstTheRealParameters) {
  EXPECT_THAT(check().out, ContainsRegex("mine +nvrtc [0-9.]+ +[0-9]+"));
  for (const auto& [from, to, message] : std::vector<std::array<std::string, 3>>{
           {", 2.0]", "]", "variants.args: 3 arguments for 4 parameters"},
           {R"(["x", "y", "n")", R"(["x", "n", "n")",
            R"(args[1]: the parameter is f32*, but "n" is a number)"},
           {R"("n", 2.0)", R"("x", 2.0)", R"(args[2]: the parameter is i32, but "x" is a pointer)"},
           {R"("n": 32)", R"("n": 3e9)", "is 3000000000, which does not fit"},
           {R"("n", 2.0)", "2.5, 2.0", "is 2.5, which does not fit"},
           {"f32", "f64", R"("x" holds f64)"}}) {
    const Outcome outcome = check(from, to);
    EXPECT_EQ(outcome.exit_code, exit_bad_input) << to;
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr(message), HasSubstr("the kernel is scale(f32*, f32*, i32, f32)")));
  }
}

TEST_F(OwnKernel, AChangedHeaderIsCompiledAgainAndItsErrorShown) {
  ASSERT_EQ(check().exit_code, 0);
  write("inc/factor.h", "\nconstexpr float factor = oops;");
  const Outcome outcome = check();
  EXPECT_EQ(outcome.exit_code, exit_failure);
  EXPECT_THAT(outcome.out, ContainsRegex(R"(factor.h\(2\): error: identifier "oops")"));
}

TEST_F(OwnKernel, AHeaderReachedThroughAFlagIsWatchedToo) {
  write("inc/factor.h", "#include <far.h>");
  for (const std::string option : {"-isystem=", "--include-path="}) {
    const std::string flags = R"("flags": ")" + option + path("far").string() + R"(", "grid")";
    write("far/far.h", "constexpr float factor = 2;");
    EXPECT_EQ(check(R"("grid")", flags).exit_code, 0);
    write("far/far.h", "constexpr float factor = oops;");
    EXPECT_EQ(check(R"("grid")", flags).exit_code, exit_failure);
  }
}

TEST_F(OwnKernel, AKnobThatWouldDoNothingIsAnError) {
  const auto with_knob = [&] { return check(R"("grid")", R"("knobs": {"BY": [2, 3]}, "grid")"); };
  EXPECT_THAT(with_knob().err, HasSubstr("neither the source nor this variant uses the knob BY"));
  write("inc/factor.h", "#define BY 2\nconstexpr float factor = BY;");
  EXPECT_THAT(with_knob().out, HasSubstr("the source defines BY itself"));
  write("inc/factor.h", "#ifndef BY\n#define BY 2\n#endif\nconstexpr float factor = BY;");
  EXPECT_EQ(with_knob().exit_code, 0);
  shell("sed -i '1i constexpr int BY = 2;' k.cu");
  EXPECT_THAT(with_knob().out, HasSubstr("the source has a constant of that name"));
}

TEST_F(OwnKernel, AWholeNumberAmongFractionsIsReal) {
  write("inc/factor.h", "static_assert(1 / BY > 0);\nconstexpr float factor = BY;");
  const std::string knobs = R"("knobs": {"BY": [0.5, 2]}, "grid")";
  EXPECT_EQ(check(R"("grid")", knobs).exit_code, 0);
  EXPECT_EQ(check(R"("grid")", knobs, "--set BY=4").exit_code, 0);
}

TEST_F(OwnKernel, AGridThatCannotLaunchIsSeenWithoutAGpu) {
  EXPECT_THAT(check(R"("grid": 1)", R"("grid": "n / 64")").out, HasSubstr("grid.x is 0"));
  EXPECT_THAT(check(R"("grid": 1)", R"("grid": [1, 1e5])").out, HasSubstr("takes 1 to 65535"));
}

TEST_F(OwnKernel, WhatTheKernelItselfRulesOutIsSeenWithoutAGpu) {
  const Outcome outcome = gpubench("check --suite $SOURCE/tests/data/gpu/limits.json");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("skipped limits bounded BLOCK=97: .* allow 96\n"),
                    ContainsRegex("skipped limits hungry_72 BLOCK=897: .* allow 896\n"),
                    ContainsRegex("skipped limits staged SHARED=228353: .* 4096 of static"),
                    Not(ContainsRegex("skipped [^\n]*(BLOCK=96|BLOCK=896|SHARED=228352):"))));
}

TEST_F(OwnKernel, SharedMemoryIsThatOfTheArchitecture) {
  const auto on = [&](const std::string& architecture) {
    return check(R"("grid")", R"("shared": 102400, "grid")", "--arch " + architecture).out;
  };
  EXPECT_THAT(on("sm_80"), Not(HasSubstr("skipped")));
  EXPECT_THAT(on("sm_89"), HasSubstr("the device has 101376 for a block"));
}

TEST_F(OwnKernel, TheSameCaseWithAnotherLaunchIsRefused) {
  ASSERT_EQ(check(R"("block": 32)", R"("block": 64)").exit_code, 0);
  fs::rename(path("s.json"), path("other.json"));
  EXPECT_EQ(check("{", "{", "--suite s.json").exit_code, 0);
  EXPECT_THAT(check("{", "{", "--suite other.json").err, HasSubstr("other code for the same case"));
}

TEST_F(OwnKernel, ADamagedCacheEntryIsRebuilt) {
  ASSERT_EQ(check().exit_code, 0);
  const std::string sum = shell("cat cache/compiled/*.bin | cksum").out;
  for (const std::string suffix : {"bin", "cbor"}) {
    shell("truncate -s 100 cache/compiled/*." + suffix);
    EXPECT_EQ(check().exit_code, 0);
    EXPECT_EQ(shell("cat cache/compiled/*.bin | cksum").out, sum);
  }
}

// nvcc would take it too, but seconds later, in the first run on every machine.
TEST_F(OwnKernel, NvrtcCompilesTheHarness) {
  write("k.cu", "#include \"" + source_path("src/backends/cuda/harness.cu").string() + "\"\n" +
                    read_file(path("k.cu")));
  for (const std::string architecture : {"sm_75", "sm_90a"})
    EXPECT_THAT(check("{", "{", "--arch " + architecture).out, ContainsRegex("mine +nvrtc"));
}

TEST_F(OwnKernel, AMisnamedKernelGetsAdvice) {
  EXPECT_THAT(check(R"("kernel": "scale")", R"("kernel": "scael")").out,
              HasSubstr("gpubench init --list"));
}

TEST_F(OwnKernel, NvrtcWorksFromAToolkitThatTheLoaderDoesNotKnow) {
  check();
  const Outcome outcome = shell(
      "GPUBENCH_CACHE=empty ld.so --inhibit-cache --library-path none $(command -v gpubench) "
      "check --suite s.json");
  EXPECT_THAT(outcome.out, ContainsRegex("mine +nvrtc")) << outcome.err;
}

TEST_F(OwnKernel, AReadyPtxOrCubinIsASource) {
  const std::string nvcc = cuda::toolkit_program("nvcc");
  ASSERT_EQ(
      shell(nvcc + " -ptx -arch=sm_80 k.cu && " + nvcc + " -cubin -arch=sm_90 k.cu").exit_code, 0);
  for (const std::string file : {"k.ptx", "k.cubin"}) {
    EXPECT_EQ(check("k.cu", file).exit_code, 0);
    EXPECT_THAT(check(R"(k.cu", "kernel": "scale)", file + R"(", "kernel": "scal)").out,
                HasSubstr(R"(did you mean "scale"?)"));
  }
  EXPECT_THAT(check("k.cu", "k.cubin", "--set n=3e9").out, HasSubstr("does not fit"));
  shell("truncate -s 500 k.cubin");
  EXPECT_THAT(check("k.cu", "k.cubin").out, HasSubstr("damaged or cut short"));
}

TEST_F(OwnKernel, SassIsPrintedWithoutItsEncoding) {
  write("bin/cuobjdump",
        "#!/bin/sh\necho \"asked for $4\"; echo '  /*0010*/ FMUL R0, R1 ;   /* 0x00ff */'; echo '  "
        "/* 0x00aa */'");
  ASSERT_EQ(check().exit_code, 0);
  EXPECT_THAT(shell("chmod +x bin/*; PATH=$PWD/bin:$PATH gpubench check --suite s.json --sass").out,
              HasSubstr("// scale mine\nasked for scale\n  /*0010*/ FMUL R0, R1 ;\n\n"));
}

TEST_F(OwnKernel, TheExamplesAndGpuTestSuitesCompile) {
  const Outcome outcome =
      shell(R"(gpubench check $(printf -- '--suite %s ' $SOURCE/examples/*/*.json \
      $SOURCE/tests/data/gpu/fe*.json $SOURCE/tests/data/gpu/*_*.json $SOURCE/scripts/timing/twelve.json))");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(ContainsRegex("softmax +block +THREADS=64 +nvcc"),
                                 ContainsRegex("queue=graph +nvcc")));
}

using Init = Cli;

TEST_F(Init, ListsRealKernelsOnly) {
  write("a b.cu", R"(#include <vector>
    typedef float real;
    #define KERNEL(name) __global__ void name
    // __global__ void commented(int);
    #if 0
    __global__ void disabled(int) {}
    #endif
    const char* text = "__global__ void quoted() {";
    __global__ void declared_only(int);
    namespace a { namespace { KERNEL(by_macro)(real* __restrict__, unsigned n) { if (n < 2) return; } } }
    template <class T, int N = (3 > 2)> static __global__ void __launch_bounds__(64) generic(const T in[], T* out) {}
    extern "C" { __global__ void nothing(void) {} })");
  EXPECT_EQ(gpubench("init --list 'a b.cu'").out,
            "  a::by_macro(real*, unsigned n)\n  generic<class T, int N>(const T in[], T* out)\n  "
            "nothing()\n");
  EXPECT_FALSE(fs::exists(path("a b.json")));
}

TEST_F(Init, DraftsARangeForIntegersThatAreRead) {
  write("k.cu", "__global__ void gather(const int* index, const float* x, int* y) {}");
  ASSERT_EQ(gpubench("init k.cu").exit_code, 0);
  EXPECT_THAT(read_file(path("k.json")),
              AllOf(ContainsRegex(R"("index": .[^}]*"range": .0, "TODO)"),
                    Not(ContainsRegex(R"("[xy]": .[^}]*"range")"))));
}

TEST_F(Init, WritesASuiteThatRunsOnceItsMarksAreFilled) {
  write("inc/types.h", "using real = double;");
  write("k.cu", R"(#include <types.h>
    __constant__ real weights[WIDTH];
    template <int BLOCK = 128> __global__ void weigh(const real* x, real* y, size_t n) { y[n] = weights[0] * x[n]; }
    int main() { weigh<<<1, 128>>>(nullptr, nullptr, 0); })");
  ASSERT_EQ(gpubench("init k.cu -I inc -D WIDTH=4").exit_code, 0);
  const std::string draft = read_file(path("k.json"));
  EXPECT_THAT(
      draft,
      AllOf(HasSubstr(R"("x": {"type": "f64", "role": "in")"),
            HasSubstr(R"("y": {"type": "f64", "role": "out")"), HasSubstr(R"("BLOCK": [128])"),
            HasSubstr(R"("constants": {"weights": "TODO)"), HasSubstr("weigh<<<1, 128>>>")));
  EXPECT_THAT(gpubench("run --suite k.json").err, HasSubstr("problem.buffers.x.count: TODO"));

  const Outcome again = gpubench("init k.cu -I inc -D WIDTH=4");
  EXPECT_EQ(again.exit_code, exit_bad_input);
  EXPECT_EQ(read_file(path("k.json")), draft);

  const Outcome filled = shell(
      R"(sed -i 's/"TODO: a buffer[^"]*"/"x"/; s/"TODO[^"]*"/4/g' k.json && gpubench check --suite k.json)");
  EXPECT_EQ(filled.exit_code, 0) << filled.out << filled.err;
}

#endif

}  // namespace
}  // namespace gpubench
