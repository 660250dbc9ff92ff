#include "cli/status_line.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/streams.hpp"

namespace gpubench {

void StatusLine::show(const std::string& text) {
  winsize terminal{};
  const bool is_terminal =
      ::ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0;
  if (is_terminal) {
    std::fputs(fmt::format("\r\x1b[K{:.{}}", text, terminal.ws_col - 1).c_str(), stderr);
    on_screen_ = true;
  } else if (seconds_since(last_shown_) > 2) {
    print_note(text);
    last_shown_ = Clock::now();
  }
}

void StatusLine::clear() {
  if (std::exchange(on_screen_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace gpubench
