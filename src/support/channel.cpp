#include "support/channel.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <vector>

#include "support/error.hpp"

namespace gpubench {
namespace {

volatile std::sig_atomic_t interrupted = 0;

bool receive_exactly(int socket, std::span<std::byte> target) {
  while (!target.empty()) {
    const ssize_t count = ::recv(socket, target.data(), target.size(), 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) target = target.subspan(count);
  }
  return true;
}

}  // namespace

void Channel::send(std::string_view message) const {
  const std::size_t size = message.size();
  write_all(socket_,
            std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message));
}

std::optional<std::string> Channel::receive() const {
  std::size_t size = 0;
  if (!receive_exactly(descriptor(), std::as_writable_bytes(std::span(&size, 1)))) return {};
  std::string message(size, '\0');
  if (!receive_exactly(descriptor(), std::as_writable_bytes(std::span(message)))) return {};
  return message;
}

const Channel* wait_for_any(std::span<const Channel* const> channels, Seconds patience) {
  std::vector<pollfd> watched;
  for (const Channel* channel : channels) watched.push_back({channel->descriptor(), POLLIN, 0});
  const auto start = Clock::now();
  // In slices, since a signal can arrive just before poll() begins.
  constexpr int slice_ms = 20;
  while (true) {
    const int ready = ::poll(watched.data(), watched.size(), slice_ms);
    throw_if_interrupted();
    if (ready > 0) {
      const auto first = std::ranges::find_if(watched, [](pollfd one) { return one.revents != 0; });
      return channels[first - watched.begin()];
    }
    if (Clock::now() - start > patience) return nullptr;
  }
}

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, or in a script's background, a signal that is ignored stays so.
    if (std::signal(signal, [](int) { interrupted = 1; }) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGPIPE, SIG_IGN);  // a dead child shows as a closed channel instead
}

void throw_if_interrupted() {
  if (interrupted != 0) throw Interrupted();
}

}  // namespace gpubench
