// Pressure on triangles. It acts on their true areas at the start of each substep, so that on a
// closed mesh it adds up to no force and no torque. It comes after integration, or the air would
// damp it unevenly and the balance would be lost.
#pragma once

#include <span>

#include "cloth/desc.h"
#include "contact/particles.h"

namespace cg {

/// `areaNormals` are as in Air. Once any part has grown to `maxAreaRatio` times its area at rest,
/// the pressure falls everywhere, or a balloon that stretches would grow without end.
inline void applyPressure(Particles& particles, std::span<const Vec3x4> areaNormals, float pascals,
                          float maxAreaRatio, float substepSeconds) {
  Float4 squared = splat(maxAreaRatio * maxAreaRatio);
  for (const Vec3x4& normal : areaNormals) squared = max(squared, dot(normal, normal));
  const float eased = pascals * maxAreaRatio / sqrt(maxLane(squared));
  const Float4 gain = splat(eased / kFabricDensity * substepSeconds);
  for (int block = 0; block < particles.blocks(); ++block) {
    const Vec3x4 gained = areaNormals[block] * gain;
    particles.velocity[block] += gained;
    particles.position[block] += gained * substepSeconds;
    particles.predicted[block] += gained * substepSeconds;
  }
}

}  // namespace cg
