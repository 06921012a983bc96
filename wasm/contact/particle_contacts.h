// The contact passes: every particle of a cloth against one convex solid.
#pragma once

#include <span>

#include "contact/collider.h"
#include "contact/mid_phase.h"
#include "contact/response.h"
#include "contact/spheroid.h"
#include "math/tick.h"

namespace cg {

/// How one cloth meets colliders.
struct ContactParams {
  Vec3d origin;  ///< of the cloth
  float thickness;
  float floorFriction;
  ContactLimits limits;
  const MidPhase* midPhase = nullptr;   ///< only a plane does without
  std::span<const Float4> embedding{};  ///< see embedding.h
};

void collide(Particles& particles, const Spheroid& shape, const ContactLimits& limits);
void collide(Particles& particles, const Collider& collider, const ContactParams& params,
             Substep substep);

}  // namespace cg
