#include "support/streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {

void open_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);  // takes the lowest free number
  }
}

void print_result(std::string_view text) {
  const bool is_written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  if (!is_written && errno != EPIPE)
    throw EnvironmentError("cannot write to standard output: " + last_error());
}

void print_note(std::string_view text) { std::fputs((printable(text) + '\n').c_str(), stderr); }

}  // namespace gpubench
