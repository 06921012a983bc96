// Inertia scaling. A part of the pins' motion is given to the cloth outright, so that it does not
// feel that part: not as a jerk, nor as wind, nor as damping.
//
// Integration adds the carried velocity last, and takes that of the substep before off first. In
// between, contacts see the particles' true paths through the world.
#pragma once

#include <span>

#include "contact/particles.h"
#include "math/rigid_motion.h"
#include "math/tick.h"

namespace cg {

/// How a cloth is carried in one tick. An inertia is from 0, at which all is given, to 1.
struct Carrying {
  RigidMotion pins;  ///< their motion in the whole tick
  float linearInertia;
  float angularInertia;
  RigidMotion excess{};  ///< see `findExcess`

  /// What the cloth is given in one substep.
  [[nodiscard]] RigidMotion in(Substep substep) const {
    const float part = 1 / float(substep.count);
    return {pins.centre + pins.shift * (substep.start() + part / 2 - 0.5F),
            pins.shift * (part * (1 - linearInertia)) + excess.shift * part,
            pins.turn * (part * (1 - angularInertia)) + excess.turn * part};
  }
};

/// The most that a cloth feels of its pins' motion.
struct InertiaLimits {
  float acceleration;  ///< m/s²
  float spin;          ///< rad/s
};

/// The part of a tick's `felt` motion that is over the limits, and so is given to the cloth too.
/// `feltShift` is what the cloth felt in the last tick, and is brought up to date.
RigidMotion findExcess(const RigidMotion& felt, InertiaLimits limits, Vec3& feltShift);

/// Takes off the velocities that `integrate` has added for a carried motion, when a tick ends.
void removeCarriedMotion(Particles& particles, std::span<Vec3x4> carried);

}  // namespace cg
