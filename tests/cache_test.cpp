// The cache of compiled code, and the folders and machines that compilers meet.
#include <fmt/format.h>

#include "cli.hpp"
#include "results/run_file.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct Compiler {
  std::string name;
  std::string device;  // options of `check`
  std::string file;
  std::string code;  // it uses `factor`
  std::string keys;  // of the variant

  friend std::ostream& operator<<(std::ostream& out, const Compiler& one) {
    return out << one.name;
  }
};

const std::string launch = R"("kernel": "k", "grid": 1, "block": 1, "args": ["y"], "source")";
const Compiler host = {"host", "--arch cpu", "k.cpp", R"(#include <gpubench/variant.hpp>
    gpubench::Work prepare(const gpubench::Case& c) { return [y = c.buffer<float>("y")] { *y = factor; }; }
    GPUBENCH_CPU_VARIANT(prepare))",
                       R"("host")"};
const std::vector<Compiler> compilers = {
    host,
    {"opencl", "--device opencl", "k.cl",
     "#include <gpubench/portable.hpp>\n__kernel void k(__global float* y) { *y = factor; }",
     launch},
#ifdef GPUBENCH_WITH_CUDA
    {"nvrtc", "", "k.cu", "__global__ void k(float* y) { *y = factor; }", launch},
    {"nvcc", "", "k.cu", "__global__ void k(float* y) { *y = factor; }\nint main() {}", launch},
#endif
};

class Cache : public Cli {
 protected:
  // In the folder `suite`, which is not the one that commands run in.
  void write_suite(const Compiler& compiler, const std::string& opening,
                   const std::string& more_keys = "") const {
    write(folder + '/' + compiler.file, opening + '\n' + compiler.code);
    write(folder + "/s.json",
          fmt::format(R"({{"problem": {{"name": "p", "reference": "two", "buffers": {{
          "y": {{"type": "f32", "count": 1, "role": "out"}}}}}}, "sampling": {{"max_seconds": 0}},
        "variants": [{{"name": "mine", {} {}: "{}"}},
                     {{"name": "two", "host": "two.cpp", "device": "cpu", "where": "{}"}}]}})",
                      more_keys, compiler.keys, compiler.file, &compiler == &host));
    write(folder + "/two.cpp", "#define factor 2\n" + host.code);
  }

  Outcome with_cache(const std::string& command, const std::string& variables = "") const {
    return shell(fmt::format(
        "mkdir -p tmp; TMPDIR=$PWD/tmp GPUBENCH_CACHE={} {} gpubench {} --suite {}/s.json",
        shell_word(cache), variables, command, shell_word(folder)));
  }
  Outcome run_on_cpu(const std::string& variables = "") const {
    return with_cache("run --device cpu --roofs none --out r.json --resume", variables);
  }
  Status status_of_mine() const {
    with_cache("run --device cpu --roofs none --out r.json");
    return record_of(read_run(path("r.json")), "mine").status;
  }

  std::string folder = "suite";
  std::string cache = "cache";
};

class EachCompiler : public Cache, public testing::WithParamInterface<Compiler> {
 protected:
  Outcome check() const { return with_cache("check " + GetParam().device); }

  void expect_header_watched(const std::string& header) const {
    write(folder + '/' + header, "#define factor 2");
    const Outcome first = check();
    EXPECT_EQ(first.exit_code, 0) << folder << '\n' << first.out << first.err;
    EXPECT_THAT(first.out, HasSubstr(GetParam().name == "host" ? "++" : GetParam().name));
    write(folder + '/' + header, "#define factor oops");
    EXPECT_THAT(check().out, HasSubstr("oops")) << folder;
  }
};

TEST_P(EachCompiler, SeesAComputedIncludeChange) {
  write_suite(GetParam(), "#define TEXT(x) #x\n#define STR(x) TEXT(x)\n#include STR(inc/NAME.h)",
              R"("macros": {"NAME": "mine"},)");
  expect_header_watched("inc/mine.h");
}

TEST_P(EachCompiler, SeesAContinuedIncludeThroughARelativeFlagInAResponseFile) {
  write_suite(GetParam(), "#inc\\\nlude \\\n <mine.h>", R"("flags": "@options",)");
  write(folder + "/options", "-I inc\r\n");
  expect_header_watched("inc/mine.h");
  write(folder + "/other/mine.h", "#define factor 2");
  write(folder + "/options", "-Iother");
  EXPECT_EQ(check().exit_code, 0);
}

TEST_P(EachCompiler, TakesFoldersOfAnyNameAndRunsNoneOfThem) {
  folder = "it's lr=1,bs=2 `touch ran` $(touch ran) \"#";
  cache = folder + "/cache";
  write_suite(GetParam(), "#include <mine.h>", R"("include": "inc",)");
  expect_header_watched("inc/mine.h");
  EXPECT_EQ(shell("find . -name ran; ls tmp").out, "");
}

INSTANTIATE_TEST_SUITE_P(With, EachCompiler, testing::ValuesIn(compilers),
                         [](const auto& test) { return test.param.name; });

TEST_F(Cache, SeesARebuiltLibraryBesideTheSuite) {
  folder = "it's a,b";
  write_suite(host, "int value();\n#define factor value()", R"("flags": ["-Llib", "-lmine"],)");
  const auto build = [&](int value, const std::string& link) {
    write(folder + "/lib/v.cpp", fmt::format("int value() {{ return {}; }}", value));
    shell("cd it*/lib && c++ -c -fPIC v.cpp && " + link);
  };
  build(2, "ar rcs libmine.a v.o");
  EXPECT_EQ(status_of_mine(), Status::ok);
  build(3, "ar rcs libmine.a v.o");
  EXPECT_EQ(status_of_mine(), Status::wrong);
  build(2, "c++ -shared -o libmine.so v.o");
  EXPECT_EQ(status_of_mine(), Status::ok);
}

TEST_F(Cache, SeesAnArchiveThatOnlyTheLinkerFinds) {
  write_suite(host, "int value();\n#define factor value()", R"("flags": ["-Wl,-Llib", "-l:v.a"],)");
  for (const int value : {2, 3}) {
    write(folder + "/lib/v.cpp", fmt::format("int value() {{ return {}; }}", value));
    shell("cd suite/lib && c++ -c -fPIC v.cpp && ar rcs v.a v.o");
    EXPECT_EQ(status_of_mine(), value == 2 ? Status::ok : Status::wrong);
  }
}

TEST_F(Cache, SeesAMemberOfAThinArchive) {
  write_suite(host, "int value();\n#define factor value()",
              R"("flags": "-Wl,--whole-archive,v.a,--no-whole-archive",)");
  for (const int value : {2, 3}) {
    write(folder + "/v.cpp", fmt::format("int value() {{ return {}; }}", value));
    shell("cd suite && c++ -c -fPIC v.cpp && { test -e v.a || ar rcsT v.a v.o; }");
    EXPECT_EQ(status_of_mine(), value == 2 ? Status::ok : Status::wrong);
  }
}

TEST_F(Cache, ResumeSeesAComputedIncludeChange) {
  write_suite(host, "#define STR(x) #x\n#include STR(inc/mine.h)");
  write(folder + "/inc/mine.h", "#define factor 2");
  ASSERT_EQ(run_on_cpu().exit_code, 0);
  EXPECT_EQ(run_on_cpu().exit_code, 0);
  write(folder + "/inc/mine.h", "#define factor 3");
  EXPECT_THAT(run_on_cpu().err, HasSubstr("a source or a data file has changed"));
}

TEST_F(Cache, IsUsedAndEvictsTheOldestAndItsOwnLeftovers) {
  write_suite(host, "#define factor 2");
  write("cxx", "#!/bin/sh\necho >> compiled; exec c++ \"$@\"");
  write("tmp/gpubench-build-killed/lock", "");
  shell(R"(chmod +x cxx; mkdir -p cache/compiled; cd cache/compiled
      truncate -s 600k 0123456789abcdef.bin fedcba9876543210.bin; touch 0123456789ab.00.part mine.txt
      touch -d '2 days ago' 0123* mine.txt; touch -d '1 day ago' fedc*)");
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(with_cache("check --arch cpu", "CXX=$PWD/cxx GPUBENCH_CACHE_MIB=1").exit_code, 0);
  EXPECT_EQ(read_file(path("compiled")), "\n\n");
  EXPECT_THAT(shell("ls cache/compiled tmp").out,
              AllOf(HasSubstr("fedcba98"), HasSubstr("mine.txt"), Not(HasSubstr("0123456789ab")),
                    Not(HasSubstr("killed"))));
}

TEST_F(Cache, AFaultOfTheMachineIsNoRecordAndResumeTriesAgain) {
  write_suite(host, "#define factor 2");
  for (const std::string fault : {"echo 'cc1plus: fatal error: No space left on device'; exit 1",
                                  "kill -9 $$", "kill -9 $PPID", "rm -rf cache; exec c++ \"$@\""}) {
    write("cxx", "#!/bin/sh\n" + fault);
    shell("chmod +x cxx; rm -f r.json*");
    const Outcome outcome = run_on_cpu("CXX=$PWD/cxx");
    EXPECT_EQ(outcome.exit_code, exit_broken_environment) << fault << '\n' << outcome.out;
    EXPECT_EQ(run_on_cpu().exit_code, 0) << fault;
  }
  shell("rm r.json");
  EXPECT_EQ(run_on_cpu("CXX=absent").exit_code, exit_broken_environment);
}

}  // namespace
}  // namespace gpubench
