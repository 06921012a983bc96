// What each of a body's points has lately touched, so that a contact is reported only when it
// begins.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace cg {

struct Touches {
  struct Touch {
    int other = 0;  ///< the id of a collider or a body; 0 for none
    int16_t ticksApart = 0;
    int16_t isNew = 0;
  };

  int bodyId = 0;
  /// For each point, as many things as it can lie between. It is empty until someone listens.
  std::vector<std::array<Touch, 3>> points{};

  [[nodiscard]] bool isOn() const { return !points.empty(); }

  /// Call it whenever a point presses on something.
  void note(int point, int other);

  /// Calls `visit(point, other)` for each contact that has begun in this tick.
  template <class Visit>
  void endTick(Visit visit) {
    // A point that touches the same thing again within this many ticks has not begun a contact.
    constexpr int kTicksToPart = 6;
    for (int point = 0; point < int(points.size()); ++point) {
      for (Touch& touch : points[point]) {
        if (touch.isNew != 0) visit(point, touch.other);
        touch.isNew = 0;
        if (touch.other != 0 && ++touch.ticksApart > kTicksToPart) touch = {};
      }
    }
  }
};

}  // namespace cg
