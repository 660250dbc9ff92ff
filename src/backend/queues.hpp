// What built-in variants need to overlap work on the open device, whichever back end that has.
#pragma once

#include <memory>
#include <string_view>

namespace gpubench {

struct Queues {
  std::shared_ptr<void> (*make)();
  // What is queued on `second` from now on waits for what has been queued on `first`.
  void (*order)(void* first, void* second);
  void (*copy)(void* target, const void* source, std::size_t bytes, void* queue);
};

// Throws CaseError for a back end that has none.
const Queues& queues_of(std::string_view backend);

}  // namespace gpubench
