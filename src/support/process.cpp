#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "support/error.hpp"
#include "support/streams.hpp"

namespace gpubench {
namespace {

std::vector<char*> argv_of(std::span<const std::string> command) {
  std::vector<char*> argv;
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);
  return argv;
}

int wait_status(pid_t pid) {
  int status = 0;
  TEMP_FAILURE_RETRY(::waitpid(pid, &status, 0));
  return status;
}

[[noreturn]] void fail_to_start(std::string_view what) {
  throw EnvironmentError(fmt::format("cannot start {}: {}", what, last_error()));
}

}  // namespace

Child::Child(const std::function<void(const Channel&)>& body) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to_start("a process");
  }
  channel_ = Channel(Descriptor(ends[0]));
  const Channel theirs{Descriptor(ends[1])};
  const pid_t parent = ::getpid();
  std::fflush(nullptr);
  pid_ = ::fork();
  if (pid_ < 0) fail_to_start("a process");
  if (pid_ > 0) return;

  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(1);
  std::signal(SIGINT, SIG_IGN);  // the parent decides what Ctrl-C means
  ::close(ends[0]);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);  // standard output is for results
  try {
    body(theirs);
  } catch (const std::exception& error) {
    print_note(fmt::format("error: {}", error.what()));
    ::_exit(1);
  }
  ::_exit(0);
}

Child::~Child() {
  if (pid_ <= 0) return;
  ::kill(-pid_, SIGKILL);  // its group, if it has made one
  ::kill(pid_, SIGKILL);
  wait_status(pid_);
}

std::string Child::wait() {
  const int status = wait_status(std::exchange(pid_, 0));
  if (WIFEXITED(status)) return fmt::format("exit code {}", WEXITSTATUS(status));
  return fmt::format("signal {} ({})", WTERMSIG(status), ::strsignal(WTERMSIG(status)));
}

void Child::dismiss() {
  ::shutdown(channel_.descriptor(), SHUT_RDWR);
  wait();
}

ProgramResult run_program(std::span<const std::string> command,
                          const std::function<void(std::string_view)>& on_line) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(command.front());
  const Descriptor output(ends[0]);
  pid_t pid = 0;
  {
    const Descriptor theirs(ends[1]);
    posix_spawn_file_actions_t actions{};
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDERR_FILENO);
    const auto argv = argv_of(command);
    const int error = ::posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    errno = error;
    if (error != 0) fail_to_start(command.front());
  }
  std::string text;
  std::size_t line_start = 0;
  while (read_more(output, text) > 0) {
    for (auto end = text.find('\n', line_start); on_line && end != std::string::npos;
         end = text.find('\n', line_start)) {
      on_line(std::string_view(text).substr(line_start, end - line_start));
      line_start = end + 1;
    }
  }
  return {wait_status(pid) == 0, std::move(text)};
}

void exec_program(std::span<const std::string> command) {
  const auto argv = argv_of(command);
  ::execvp(argv[0], argv.data());
  fail_to_start(command.front());
}

std::optional<fs::path> find_on_path(const std::string& program) {
  for (const fs::path& folder : folders_in("PATH")) {
    fs::path candidate = folder / program;
    if (::access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

std::vector<int> usable_cpus() {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {0};
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed)) cpus.push_back(cpu);
  }
  return cpus;
}

}  // namespace gpubench
