// Other processes.
#pragma once

#include <sys/types.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "support/channel.hpp"

namespace gpubench {

using Words = std::vector<std::string>;  // of a command

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A fork with a channel to it. It never outlives this object, nor this process.
class Child {
 public:
  explicit Child(const std::function<void(const Channel&)>& body);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  const Channel& channel() const { return channel_; }

  // Waits for it to end, and says how it did: "signal 11 (Segmentation fault)".
  std::string wait();
  // Closes the channel, and waits for it to end by itself.
  void dismiss();

 private:
  pid_t pid_ = 0;
  Channel channel_{Descriptor()};
};

struct ProgramResult {
  bool succeeded;
  std::string output;  // standard output and standard error together
};
// No shell is involved. Throws EnvironmentError if the program cannot be started.
ProgramResult run_program(std::span<const std::string> command,
                          const std::function<void(std::string_view)>& on_line = {});

// Becomes the program; returns only by throwing.
[[noreturn]] void exec_program(std::span<const std::string> command);

inline std::string own_executable() { return fs::read_symlink("/proc/self/exe"); }
std::optional<fs::path> find_on_path(const std::string& program);

inline std::string host_compiler() { return environment_variable("CXX").value_or("c++"); }

// The processors that this process may use.
std::vector<int> usable_cpus();

}  // namespace gpubench
