// What has happened to a body, kept until its caller asks. A body that nobody listens to records
// nothing, and its queue takes no memory.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "api/cloth_ghost.h"
#include "math/vector.h"

namespace cg {

/// See CgEvent.
struct Event {
  CgEventType type;
  int particle;
  int other;
  Vec3d position;
};

/// The most events of each type that a body can have waiting.
struct EventLimits {
  size_t breaks = 0;  ///< with the pins that let go
  size_t contacts = 0;
};

class EventQueue {
 public:
  /// `types` is a sum of CgEventTypes. After this, `push` allocates nothing.
  void enable(int types, EventLimits limits) {
    if (types != 0) events_.reserve(limits.breaks + limits.contacts);
    types_ = types;
    limits_ = limits;
  }

  [[nodiscard]] int enabledTypes() const { return types_; }
  [[nodiscard]] bool wants(CgEventType type) const { return (types_ & type) != 0; }

  /// Contacts past their limit are dropped, so that there is always space for every break.
  void push(const Event& event) {
    const size_t limit = limits_.contacts + (event.type == CG_EVENT_CONTACT ? 0 : limits_.breaks);
    if (wants(event.type) && events_.size() < limit) events_.push_back(event);
  }

  std::optional<Event> pop() {
    if (next_ == events_.size()) return std::nullopt;
    const Event event = events_[next_++];
    if (next_ == events_.size()) clear();
    return event;
  }

  void clear() {
    events_.clear();
    next_ = 0;
  }

 private:
  int types_ = 0;
  EventLimits limits_;
  std::vector<Event> events_;
  size_t next_ = 0;
};

}  // namespace cg
