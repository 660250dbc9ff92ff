// The standard streams, which may be closed, full, or a pipe whose reader has gone.
#pragma once

#include <string_view>

namespace gpubench {

// Or the next file that is opened would take a closed one's place, and get what is printed.
void open_closed_streams();

// To standard output. A full disk is an error, not a short file; a reader may stop when it likes.
void print_result(std::string_view text);

// A line on standard error. That it cannot be written never stops any work.
void print_note(std::string_view text);

}  // namespace gpubench
