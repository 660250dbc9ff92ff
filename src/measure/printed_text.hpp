// What a variant prints. Only that of its preparation and first run is kept, by the supervisor, so
// that it outlives a crash.
#pragma once

#include <set>

#include "results/record.hpp"
#include "support/files.hpp"

namespace gpubench {

class PrintedText {
 public:
  PrintedText();

  int descriptor() const { return file_.get(); }  // to be the worker's standard output

  // Shows the opening of what has come since the last call, unless the variant has had its turn.
  // What it printed before a crash is always shown.
  void show_once(const Record& record);

 private:
  Descriptor file_;
  std::set<std::string> shown_;
};

// In the worker: whether standard output goes to the supervisor from now on, or nowhere.
void keep_what_is_printed(bool wanted);

}  // namespace gpubench
