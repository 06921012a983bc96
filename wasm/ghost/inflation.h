// The air inside the skirt. Each ring holds a little pressure at rest, and pushes back harder the
// more of its cross-section it has lost, which keeps the skirt full when it is pulled sideways.
// The hem is an open mouth: air leaves by it as the body rises, and rams in as it falls or dashes.
#pragma once

#include <span>
#include <vector>

#include "cloth/grid.h"

namespace cg {

class Inflation {
 public:
  Inflation(const Grid& grid, std::span<const Vec3x4> rest);

  /// Pa for each ring, given the pressure at rest and the body's velocity (m/s). Valid until
  /// the next call.
  std::span<const float> pressures(std::span<const Vec3x4> position, float restPressure,
                                   Vec3 velocity);

 private:
  /// The area that a ring encloses, seen along its own axis, in m².
  [[nodiscard]] float crossSection(std::span<const Vec3x4> position, int ring) const;

  Grid grid_;
  std::vector<float> restSection_;
  std::vector<float> pressure_;
};

}  // namespace cg
