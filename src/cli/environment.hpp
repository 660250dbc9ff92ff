#pragma once

#include <map>
#include <string>

namespace gpubench {

// What a reader of a run may need to explain it. No host name, user name or path: runs get shared.
std::map<std::string, std::string> describe_environment();

}  // namespace gpubench
