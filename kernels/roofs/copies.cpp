// The driver's own copies. For the host link's roofs: one long copy from or to pinned memory, or
// one each way. For the streaming curve: one within the device.
#include "backend/builtin.hpp"
#include "streams/transfers.hpp"

namespace gpubench {
namespace {

const Builtin in("roofs/link_in", [](const Case& c) { return Work(copy_in(c)); });
const Builtin out("roofs/link_out", [](const Case& c) { return Work(copy_out(c)); });
const Builtin both("roofs/link_both", [](const Case& c) { return Work(copy_both_ways(c)); });
const Builtin within("roofs/device_copy",
                     [](const Case& c) { return Work(Transfer(c, "x", "z")); });

}  // namespace
}  // namespace gpubench
