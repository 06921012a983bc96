// Keeps the cloth that hangs from a cap on its own side of the head. Each particle is free within
// some reach of its home, and beyond that is drawn back with a limited force. So the cloth can
// stream and swing, but a corner that is thrown over the head or across the face does not stay.
#pragma once

#include <vector>

#include "contact/particles.h"
#include "contact/spheroid.h"
#include "ghost/cap.h"

namespace cg {

class Drape {
 public:
  /// For a head of this `radius`, in metres.
  Drape(const Grid& grid, const Cap& cap, float radius);

  /// `head` takes a ball of radius 1 to the head. `strength` scales the force, and `freedom` the
  /// reach.
  void solve(Particles& particles, const Affine<float>& head, float strength, float freedom,
             float seconds) const;
  /// Keeps the cloth out of that head. If it is one-sided, the sides are those of the homes.
  void pushOut(Particles& particles, const Affine<float>& head, const Spheroid& solid) const;

 private:
  std::vector<Vec3x4> home_;   ///< in radii
  std::vector<Float4> reach_;  ///< m
};

}  // namespace cg
