// Progress on standard error: one line that rewrites itself, or in a log, a line every few seconds.
#pragma once

#include "support/channel.hpp"

namespace gpubench {

class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { clear(); }

  void show(const std::string& text);
  void clear();

 private:
  bool on_screen_ = false;
  Clock::time_point last_shown_;
};

}  // namespace gpubench
