#include "cloth/integrate.h"

#include "math/scalar.h"

namespace cg {
namespace {

/// Gives the velocity of each place. Taken at the move's midpoint, a turn keeps the distance from
/// its axis.
Affine<float> velocityField(const RigidMotion& motion, float seconds) {
  const auto fromMidpoint = [&](Vec3 move) {
    return (move + cross(motion.turn, move) * 0.5F) * (1 / seconds);
  };
  const auto along = [&](Vec3 axis) { return fromMidpoint(cross(motion.turn, axis)); };
  return {along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1}),
          fromMidpoint(motion.shift - cross(motion.turn, motion.centre))};
}

template <bool InAir, bool IsCarried>
void integrateAll(Particles& particles, const UniformForces& forces, const AirLoad* airLoads,
                  const CarriedMotion& carried, float seconds) {
  const float lost = decayFraction(forces.damping, seconds);
  const Float4 kept = splat(1 - lost);
  const Vec3x4 gained = splat(forces.gravity * seconds + forces.drift * lost);
  const Float4 step = splat(seconds);
  const Float4 perStep = splat(1 / seconds);
  const Affine<Float4> field =
      IsCarried ? splat(velocityField(carried.motion, seconds)) : Affine<Float4>{};
  const Vec3x4 turn = splat(carried.motion.turn);

  Vec3x4* positions = particles.position.data();
  Vec3x4* velocities = particles.velocity.data();
  Vec3x4* predicted = particles.predicted.data();
  Vec3x4* given = carried.velocity.data();
  const Mask4* movable = particles.movable.data();
  const int blocks = particles.blocks();
  for (int block = 0; block < blocks; ++block) {
    const Vec3x4 position = positions[block];
    // What the constraints corrected in the last substep becomes velocity.
    Vec3x4 velocity = velocities[block] + (position - predicted[block]) * perStep;
    if constexpr (IsCarried) velocity -= given[block];
    velocity = velocity * kept + gained;
    if constexpr (InAir) {
      const AirLoad& air = airLoads[block];
      velocity += air.normal * (air.push - dot(velocity, air.normal) * air.drag);
    }
    if constexpr (IsCarried) {
      const Vec3x4 added = select(movable[block], field.apply(position), Vec3x4{});
      given[block] = added;
      velocity += cross(turn, velocity) + added;
    }
    velocity = select(movable[block], velocity, Vec3x4{});
    velocities[block] = velocity;
    // Chained, these two would be a copy from memory, which is a slow `memory.copy` in wasm.
    const Vec3x4 next = position + velocity * step;
    positions[block] = next;
    predicted[block] = next;
  }
}

}  // namespace

void integrate(Particles& particles, const UniformForces& forces, std::span<const AirLoad> airLoads,
               const CarriedMotion& carried, float seconds) {
  if (airLoads.empty()) {
    integrateAll<false, false>(particles, forces, nullptr, carried, seconds);
  } else if (carried.velocity.empty()) {
    integrateAll<true, false>(particles, forces, airLoads.data(), carried, seconds);
  } else {
    integrateAll<true, true>(particles, forces, airLoads.data(), carried, seconds);
  }
}

}  // namespace cg
