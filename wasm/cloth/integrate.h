// Verlet integration, in the form that stores velocity. Gravity moves a particle about 0.01 mm in a
// substep; the difference of two float positions would round a good part of that away.
#pragma once

#include <span>

#include "cloth/air.h"
#include "contact/particles.h"
#include "math/rigid_motion.h"

namespace cg {

/// Forces that are the same for every particle.
struct UniformForces {
  Vec3 gravity{};     ///< m/s²
  float damping = 0;  ///< 1/s, at which velocity fades towards `drift`; 0 for none
  Vec3 drift{};       ///< m/s
};

/// A motion that the particles are given outright in one substep. See pose/inertia.h.
struct CarriedMotion {
  RigidMotion motion{};
  /// The velocity that each block has been given. It is empty for a cloth that is not carried.
  std::span<Vec3x4> velocity{};
};

/// One substep of free flight. `airLoads` may be empty where there is no air, unless
/// the cloth is carried.
void integrate(Particles& particles, const UniformForces& forces, std::span<const AirLoad> airLoads,
               const CarriedMotion& carried, float seconds);

}  // namespace cg
