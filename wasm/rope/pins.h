// What holds, loads or follows the points of a rope.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "math/vector.h"
#include "world/id.h"
#include "world/state_archive.h"

namespace cg {

/// See CgTie.
struct Tie {
  Vec3d anchor{};
  double forceScale = 0;
  int64_t rigidBody = 0;  ///< its id; 0 for none
};

struct RopePin {
  enum class Mode : int32_t {
    Static = CG_PIN_STATIC,
    Kinematic = CG_PIN_KINEMATIC,
    Force = CG_PIN_FORCE,
    Removed,
  };

  double at = 0;  ///< from 0 to 1 along the rope
  Mode mode = Mode::Static;
  double load = 0;  ///< kg that hang on a kinematic pin
  bool placed =
      false;     ///< it was given a goal, and does not take its point's when the rope is built
  Vec3d goal{};  ///< where it is at the end of the next tick, or at the start if it is tied
  double breakForce = 0;  ///< N at which it lets go; 0 for never
  Tie tie{};
  int point = 0;

  int id = 0;
  Vec3d shown{};  ///< where the mesh has it
  Vec3d force{};  ///< N, of the rope on it, averaged over the last tick

  [[nodiscard]] bool holds() const { return mode == Mode::Static || mode == Mode::Force; }
};

/// Pins in the order that they were added. A removed pin stays in the list for a while, where it
/// does nothing, so that removing many takes linear time.
class PinList {
 public:
  RopePin& add(const RopePin& pin) { return pins_.emplace_back(pin); }
  /// After this, the list holds so many more without allocating.
  void reserveMore(size_t count) {
    if (pins_.size() + count > pins_.capacity()) pins_.reserve(2 * pins_.size() + count);
  }
  /// The most that it has had room for.
  [[nodiscard]] size_t capacity() const { return pins_.capacity(); }

  /// Null if there is no such pin.
  [[nodiscard]] RopePin* find(int id) {
    RopePin* pin = findById(pins_, id, &RopePin::id);
    return pin == nullptr || isRemoved(*pin) ? nullptr : pin;
  }

  /// The id of the first pin after `id`, or 0.
  [[nodiscard]] int next(int id) const {
    const auto later = std::ranges::upper_bound(pins_, id, {}, &RopePin::id);
    const auto found = std::find_if_not(later, pins_.end(), isRemoved);
    return found == pins_.end() ? 0 : found->id;
  }

  void remove(int id) {
    RopePin* pin = find(id);
    if (pin == nullptr) return;
    *pin = {.mode = RopePin::Mode::Removed, .id = id};
    if (2 * ++removed_ > pins_.size()) compact();
  }

  [[nodiscard]] std::span<RopePin> all() { return pins_; }
  [[nodiscard]] std::span<const RopePin> all() const { return pins_; }
  [[nodiscard]] size_t count() const { return pins_.size() - removed_; }

  void visitState(StateArchive& archive) {
    compact();
    archive.each(pins_, [&](RopePin& pin) {
      archive.state(pin.at, pin.mode, pin.load, pin.placed, pin.goal, pin.breakForce, pin.point);
      archive.unhashed(pin.tie, pin.id, pin.shown, pin.force);
    });
  }

  void compact() {
    std::erase_if(pins_, isRemoved);
    removed_ = 0;
  }

 private:
  static bool isRemoved(const RopePin& pin) { return pin.mode == RopePin::Mode::Removed; }

  std::vector<RopePin> pins_;
  size_t removed_ = 0;
};

}  // namespace cg
