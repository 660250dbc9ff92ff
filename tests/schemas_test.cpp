// Holds the published schemas against the real files, and against the code that reads and writes
// them.
#include <fmt/format.h>

#include <regex>
#include <set>

#include "runs.hpp"

namespace gpubench {
namespace {

Json json_in(const fs::path& file) {
  return Json::parse(read_file(file), nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

fs::path schema_file(const std::string& kind) {
  return source_path("docs/schemas/" + kind + ".schema.json");
}

std::set<std::string> keys_of(const Json& object) {
  std::set<std::string> keys;
  for (const auto& [key, value] : object.items()) keys.insert(key);
  return keys;
}

std::set<std::string> keys_in_schema(const std::string& kind, const std::string& definition) {
  auto keys = keys_of(json_in(schema_file(kind))["definitions"][definition]["properties"]);
  keys.erase("$schema");
  return keys;
}

class Schemas : public Runs {
 protected:
  // The documents are written again without their comments, which a validator does not take.
  Outcome validate(const std::string& kind, const std::map<std::string, Json>& documents) const {
    std::string line = "jsonschema --output pretty";
    for (const auto& [name, document] : documents) {
      write(name, dump(document));
      line += fmt::format(" --instance '{}'", name);
    }
    return shell(fmt::format("{} '{}'", line, schema_file(kind).string()));
  }
};

TEST_F(Schemas, FitEverySuiteAndRunInTheProject) {
  std::map<std::string, Json> suites;
  std::map<std::string, Json> runs;
  for (const char* folder : {"configs", "examples", "results", "scripts", "tests/data"}) {
    std::error_code ignored;
    for (const fs::path& file : fs::recursive_directory_iterator(source_path(folder), ignored)) {
      if (file.extension() != ".json") continue;
      const Json document = json_in(file);
      (document.contains("records") ? runs : suites)[file.lexically_relative(source_path(""))] =
          document;
    }
  }
  run("--device cpu --suite transpose --set m=33 --set n=33 --best");
  runs["fresh.json"] = json_in(path("run.json"));
  ASSERT_TRUE(suites.contains("configs/matmul.json"));
  for (const Outcome& outcome : {validate("suite", suites), validate("run", runs)}) {
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  }
}

TEST_F(Schemas, RejectMistakes) {
  for (const char* suite :
       {R"({"problem": "matmul", "shape": {"m": 1}})", R"({"problem": {"name": "a"}})",
        R"([{"problem": "matmul", "shapes": {"m": {"from": 1, "to": 8}}}])",
        R"({"problem": "matmul", "variants": [{"name": "a", "source": "a.cu", "kernel": "a"}]})"}) {
    EXPECT_THAT(validate("suite", {{"bad.json", Json::parse(suite)}}).err,
                HasSubstr("[ValidationError]"));
  }
  Record unexplained = ended("a", Status::wrong);
  unexplained.reason.reset();
  save("run.json", run_of({unexplained}));
  EXPECT_THAT(validate("run", {{"run.json", json_in(path("run.json"))}}).err,
              HasSubstr("[ValidationError]"));
}

// The parser lists the keys that it takes when it meets another.
TEST_F(Schemas, KnowTheKeysThatTheParserKnows) {
  for (const auto& [definition, suite] : std::map<std::string, std::string>{
           {"suite", R"({"?": 0})"},
           {"sampling", R"({"problem": "matmul", "sampling": {"?": 0}})"},
           {"problem", R"({"problem": {"?": 0}})"},
           {"buffer", R"({"problem": {"name": "a", "buffers": {"x": {"?": 0}}}})"},
           {"variant", R"({"problem": "matmul", "variants": [{"?": 0}]})"}}) {
    write("suite.json", suite);
    const std::string message = refusal_of("check --suite suite.json");
    const std::string list = message.substr(message.rfind(": "));
    const std::regex word("\\w+");
    EXPECT_EQ(std::set<std::string>(std::sregex_token_iterator(list.begin(), list.end(), word), {}),
              keys_in_schema("suite", definition));
  }
}

}  // namespace
}  // namespace gpubench
