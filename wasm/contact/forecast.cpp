#include "contact/forecast.h"

namespace cg {

/// What the constraints have added in this substep is not carried on. Under a steady load they pull
/// a particle into its contact by the same amount each time, and it goes nowhere.
void Forecast::record(const Particles& particles, Substep substep) {
  const auto count = float(substep.count);
  const float end = substep.end();
  for (int block = 0; block < particles.blocks(); ++block) {
    const Vec3x4 position = particles.position[block];
    const Vec3x4 move = select(particles.movable[block], particles.velocity[block] * kTickSeconds,
                               (position - particles.predicted[block]) * count);
    paths_[block] = {position - move * end, move};
  }
}

bool Forecast::holds(const Particles& particles, Substep substep, float tolerance) const {
  const Float4 time = splat(substep.end());
  const Vec3x4* position = particles.position.data();
  Float4 squared{};
  for (const Path& path : paths_) {
    const Vec3x4 error = *position++ - path.start - path.move * time;
    squared = max(squared, dot(error, error));
  }
  return !any(squared > tolerance * tolerance);
}

}  // namespace cg
