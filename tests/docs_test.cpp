// The manual's commands and links, against the executable and the tree.
#include <regex>
#include <sstream>

#include "cli.hpp"

namespace gpubench {
namespace {

std::vector<fs::path> pages() {
  std::vector<fs::path> all = {source_path("README.md")};
  for (const auto& entry : fs::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") all.push_back(entry);
  }
  return all;
}

// The first group of each match, a line at a time.
std::vector<std::string> matches(const std::string& text, const std::string& pattern) {
  const std::regex wanted(pattern);
  std::vector<std::string> found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    for (std::sregex_iterator match(line.begin(), line.end(), wanted);
         match != std::sregex_iterator(); ++match) {
      found.push_back((*match)[1]);
    }
  }
  return found;
}

std::vector<std::string> documented_commands() {
  std::vector<std::string> commands;
  for (const fs::path& page : pages()) {
    std::ranges::move(
        matches(read_file(page), R"((?:^    |^\$ |`)(?:srun -n 8 )?gpubench ([a-z]+ [^`#>]*))"),
        std::back_inserter(commands));
  }
  return commands;
}

using Docs = Cli;

TEST_F(Docs, CommandsUseOptionsThatExist) {
  ASSERT_GT(documented_commands().size(), 20);
  for (const std::string& command : documented_commands()) {
    const std::string help = gpubench(command.substr(0, command.find(' ')) + " --help").out;
    for (const std::string& option : matches(command, "(--[a-z][a-z-]*)")) {
      EXPECT_THAT(help, ContainsRegex("[ ,]" + option + "[ \n]")) << command;
    }
  }
}

#ifdef GPUBENCH_WITH_CUDA
// Most need a GPU to run, so each is planned and compiled instead.
TEST_F(Docs, CommandsChooseCasesThatExist) {
  shell(
      "ln -s $SOURCE/examples $SOURCE/configs $SOURCE/scripts $SOURCE/examples/softmax/softmax.* "
      ".");
  for (const std::string& command : documented_commands()) {
    if (!std::regex_search(command, std::regex("--suite [a-z][a-z0-9_/.]*( |$)")) ||
        command.find("mine.") != std::string::npos)
      continue;
    std::string choice;
    for (const std::string& option : matches(command, "(--(suite|variant|set) [^ ]+)"))
      choice += ' ' + option;
    const Outcome outcome = shell("set -f; gpubench check" + choice);
    EXPECT_EQ(outcome.exit_code, 0) << command << '\n' << outcome.err;
  }
}
#endif

TEST_F(Docs, LinksLeadSomewhere) {
  for (const fs::path& page : pages()) {
    for (const std::string& target : matches(read_file(page), R"(\]\((?!http)([^)# ]+)[)#])")) {
      EXPECT_TRUE(fs::exists(page.parent_path() / target)) << page << ": " << target;
    }
  }
}

}  // namespace
}  // namespace gpubench
