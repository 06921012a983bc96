// The grab constraint: a damped spring that pulls a small patch of cloth towards a point. Its
// strength is limited, so that however far the point is, the cloth is never pulled out of shape.
#pragma once

#include <span>
#include <vector>

#include "cloth/desc.h"
#include "contact/particles.h"

namespace cg {

struct GrabPatch {
  float radius;  ///< m
  float scale;   ///< the patch's size while it is held, over its size before
};

struct GrabStrength {
  float frequency;  ///< rad/s, of the spring
  // It may pull as hard as the greater of these two allows.
  float maxAcceleration;  ///< m/s², of the patch alone
  float maxForce = 0;     ///< N
  /// Close to the cloth it has only this fraction of that strength. It gains the rest steeply, as
  /// it gets `reach` metres ahead.
  float gentleShare = 1;
  float reach = 1;
};

/// One particle of a grabbed patch.
struct GrabbedParticle {
  int grab;  ///< the number that its grab goes by
  Cell cell;
  Vec3 offset;             ///< from the pulling point
  float weight;            ///< 1 in the middle of the patch, fading to 0 at its rim
  float inversePatchMass;  ///< 1/kg, of the whole patch by those weights
};

/// The patch round `particle`, under the number `grab`.
std::vector<GrabbedParticle> findPatch(const ClothDesc& desc, const Particles& particles, int grab,
                                       int particle, GrabPatch patch);

/// Pulls those of `grabbed` that belong to `grab` for one substep.
void solveGrab(std::span<const GrabbedParticle> grabbed, int grab, Vec3 target,
               GrabStrength strength, float seconds, Particles& particles);

}  // namespace cg
