// Where a body's particles are expected to go. Contacts are searched for along those paths, and the
// search is repeated as soon as any particle strays from its own, so that none is missed.
#pragma once

#include <vector>

#include "contact/particles.h"
#include "geometry/box.h"
#include "math/tick.h"

namespace cg {

class Forecast {
 public:
  explicit Forecast(int blocks) : paths_(blocks) {}

  /// Carries each particle on from where it ends this substep.
  void record(const Particles& particles, Substep substep);
  /// Whether each particle ends this substep within `tolerance` metres of its path.
  [[nodiscard]] bool holds(const Particles& particles, Substep substep, float tolerance) const;
  /// Where they are to end the tick.
  [[nodiscard]] Vec3x4 end(int block) const { return paths_[block].start + paths_[block].move; }

 private:
  /// Through the whole tick.
  struct Path {
    Vec3x4 start;
    Vec3x4 move;
  };

  std::vector<Path> paths_;
};

}  // namespace cg
