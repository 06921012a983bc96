// Passes over all of a cloth's particles, for solids that need no search.
#pragma once

#include "contact/collider.h"
#include "contact/particles.h"
#include "contact/spheroid.h"
#include "math/tick.h"

namespace cg {

/// How one cloth meets planes.
struct PlaneParams {
  Vec3d origin;  ///< of the cloth
  float thickness;
  float friction;
  ContactLimits limits;
  Touches* touches = nullptr;
};

void collide(Particles& particles, const Spheroid& shape, const ContactLimits& limits);
/// Returns whether the plane is still, and its friction holds any particle fast.
bool collideWithPlane(Particles& particles, const Collider& plane, const PlaneParams& params,
                      Substep substep);

}  // namespace cg
