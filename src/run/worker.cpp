#include "run/worker.hpp"

#include "backend/backend.hpp"
#include "measure/measurer.hpp"
#include "support/message.hpp"

namespace gpubench {
namespace {

template <class Member, class Content>
void report(const Channel& supervisor, Member Report::* member, const Content& content) {
  Report message;
  message.*member = content;
  send(supervisor, message);
}

}  // namespace

void serve(const Channel& supervisor, const std::string& device_choice) {
  try {
    const DeviceInfo info = choose_device(device_choice);
    report(supervisor, &Report::device, info);
    if (!supervisor.receive()) return;

    const std::unique_ptr<Device> device = open_device(info);
    Measurer measurer(*device, info,
                      [&](const Step& step) { report(supervisor, &Report::step, step); });
    while (const auto request = receive<Request>(supervisor)) {
      report(supervisor, &Report::record, measurer.measure(*request));
    }
  } catch (const InputError& error) {
    report(supervisor, &Report::error, ErrorEnvelope::of(error));
  } catch (const EnvironmentError& error) {
    report(supervisor, &Report::error, ErrorEnvelope::of(error));
  }
}

}  // namespace gpubench
