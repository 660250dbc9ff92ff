// A JSON object that ends in a long list, written an item a line and never held as one tree.
#pragma once

#include "support/json.hpp"

namespace gpubench {

class JsonWithList {
 public:
  JsonWithList(const Json& head, const std::string& list_name) : text_(dump(head, 2)) {
    text_.replace(text_.rfind('\n'), std::string::npos, ",\n  " + dump(list_name) + ": [");
  }

  void add(const Json& item) {
    text_.append(text_.back() == '[' ? "\n    " : ",\n    ").append(dump(item));
  }

  std::string finish() && { return std::move(text_) + "\n  ]\n}\n"; }

 private:
  std::string text_;
};

}  // namespace gpubench
