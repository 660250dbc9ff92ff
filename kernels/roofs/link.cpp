// The host link's roofs: one long copy from or to pinned memory, or one each way.
#include "device/builtin.hpp"
#include "streams/transfers.hpp"

namespace gpubench {
namespace {

const Builtin in("roofs/link_in", [](const Case& c) { return Work(copy_in(c)); });
const Builtin out("roofs/link_out", [](const Case& c) { return Work(copy_out(c)); });
const Builtin both("roofs/link_both", [](const Case& c) { return Work(copy_both_ways(c)); });

}  // namespace
}  // namespace gpubench
