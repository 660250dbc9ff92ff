#include "run/device_processes.hpp"

#include <list>

#include "backend/backend.hpp"
#include "support/message.hpp"

namespace gpubench {
namespace {

struct DeviceMessage {
  std::optional<DeviceInfo> device;
  std::optional<Record> record;
  std::optional<std::string> status;
  std::optional<ErrorEnvelope> error;
  GPUBENCH_FIELDS(device, record, status, error)
};

// A child whose errors are thrown in its parent.
class DeviceProcess {
 public:
  explicit DeviceProcess(const std::function<void(const Channel&)>& body)
      : child_([&](const Channel& parent) {
          try {
            body(parent);
          } catch (const std::exception& error) {
            send(parent, DeviceMessage{.error = ErrorEnvelope::of(error)});
          }
        }) {}

  const Channel& channel() const { return child_.channel(); }

  // Nothing, once it has ended well.
  std::optional<DeviceMessage> next() {
    wait_for_any(std::array{&channel()}, Seconds::max());
    std::optional<DeviceMessage> message = receive<DeviceMessage>(channel());
    if (message && message->error) message->error->raise();
    if (message) return message;
    if (const std::string how = child_.wait(); how != "exit code 0")
      throw EnvironmentError("a device's process ended with " + how);
    return std::nullopt;
  }

 private:
  Child child_;
};

void list_gpus(const Channel& parent) {
  const DeviceInfo first = choose_device("");  // throws if a GPU is there but unusable
  std::vector<std::string> uuids;
  for (const Backend& backend : backends()) {
    for (const DeviceInfo& device : backend.discover().devices) {
      const bool is_new =
          device.uuid.empty() ? device.backend == first.backend : !contains(uuids, device.uuid);
      if (device.id == first.id || (device.is_gpu && is_new))
        send(parent, DeviceMessage{.device = device});
      uuids.push_back(device.uuid);
    }
  }
}

}  // namespace

// In a child, since this process will fork, and so must not start a driver.
std::vector<std::string> all_gpus() {
  DeviceProcess lister(list_gpus);
  std::vector<std::string> ids;
  while (const auto message = lister.next())
    ids.push_back(message->device.value_or(DeviceInfo()).id);
  return ids;
}

DeviceInfo look_up_device(const std::string& choice) {
  DeviceProcess finder(
      [&](const Channel& parent) { send(parent, DeviceMessage{.device = choose_device(choice)}); });
  return finder.next().value_or(DeviceMessage()).device.value_or(DeviceInfo());
}

void run_on_devices(const Assignment& assignment, std::span<const std::string> device_choices,
                    const Events& events) {
  if (device_choices.size() == 1)
    return run_on_device(assignment, device_choices.front(), 0, events);

  std::list<DeviceProcess> processes;
  std::map<const Channel*, std::pair<DeviceProcess*, std::size_t>> running;
  for (std::size_t index = 0; index < device_choices.size(); ++index) {
    DeviceProcess& process = processes.emplace_back([&](const Channel& parent) {
      run_on_device(assignment, device_choices[index], index,
                    {[&](std::size_t /*index*/, const DeviceInfo& device) {
                       send(parent, DeviceMessage{.device = device});
                     },
                     [&](const Record& record) { send(parent, DeviceMessage{.record = record}); },
                     [&](const std::string& status) {
                       send(parent, DeviceMessage{.status = device_choices[index] + ' ' + status});
                     }});
    });
    running[&process.channel()] = {&process, index};
  }

  // Returns whether there is more to come before the device is known.
  const auto pass_on = [&](const Channel* channel) {
    const auto [process, index] = running.at(channel);
    const std::optional<DeviceMessage> message = process->next();
    if (!message) running.erase(channel);
    if (message && message->device) events.device(index, *message->device);
    if (message && message->record) events.record(*message->record);
    if (message && message->status) events.status(*message->status);
    return message && !message->device;
  };
  for (const DeviceProcess& process : processes) {
    while (pass_on(&process.channel())) {
    }
  }
  while (!running.empty()) {
    std::vector<const Channel*> channels;
    for (const auto& entry : running) channels.push_back(entry.first);
    pass_on(wait_for_any(channels, Seconds::max()));
  }
}

}  // namespace gpubench
