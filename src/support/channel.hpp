// Messages between two processes, on a socket of their own: kernels and compilers print.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "support/files.hpp"

namespace gpubench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline double seconds_since(Clock::time_point start) {
  return Seconds(Clock::now() - start).count();
}

class Channel {
 public:
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  // A closed peer is not an error here: the next receive() reports it.
  void send(std::string_view message) const;
  // Blocks. Nothing, if the peer has gone.
  std::optional<std::string> receive() const;

  int descriptor() const { return socket_.get(); }

 private:
  Descriptor socket_;
};

// The first channel on which receive() will not block, or null once `patience` has passed.
// Throws Interrupted after Ctrl-C.
const Channel* wait_for_any(std::span<const Channel* const> channels, Seconds patience);

// From now on, Ctrl-C and SIGTERM make waits throw Interrupted, so that a run can close its file.
void catch_interrupts();
void throw_if_interrupted();

}  // namespace gpubench
