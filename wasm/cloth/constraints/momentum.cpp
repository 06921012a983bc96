#include "cloth/constraints/momentum.h"

#include "math/rigid_motion.h"

namespace cg {

void conserveMomentum(Particles& particles, std::span<const Float4> mass, std::optional<Vec3> pin,
                      float substepSeconds) {
  Vec3x4* position = particles.position.data();
  const Vec3x4* predicted = particles.predicted.data();
  const Vec3x4* velocity = particles.velocity.data();
  const Mask4* movable = particles.movable.data();
  const int blocks = particles.blocks();
  const auto startOf = [&](int block) {
    return predicted[block] - velocity[block] * substepSeconds;
  };
  RigidFit fit(pin.value_or(getLane(position[0], 0)));
  for (int block = 0; block < blocks; ++block) {
    fit.add(select(movable[block], mass[block], Float4{}), startOf(block),
            position[block] - predicted[block]);
  }
  const RigidMotion::Wide error = (pin ? fit.solveAboutPivot() : fit.solve()).wide();
  for (int block = 0; block < blocks; ++block) {
    position[block] -= select(movable[block], error.at(startOf(block)), Vec3x4{});
  }
}

}  // namespace cg
