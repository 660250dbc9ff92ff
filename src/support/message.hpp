// Structs on a Channel. CBOR, since it carries what JSON text cannot: NaN, and any file name.
#pragma once

#include "support/channel.hpp"
#include "support/json.hpp"

namespace gpubench {

template <class Message>
void send(const Channel& channel, const Message& message) {
  std::string bytes;
  Json::to_cbor(Json(message), bytes);
  channel.send(bytes);
}

template <class Message>
std::optional<Message> receive(const Channel& channel) {
  const auto bytes = channel.receive();
  if (!bytes) return std::nullopt;
  return Json::from_cbor(*bytes).get<Message>();
}

}  // namespace gpubench
