#include "cloth/constraints/grab.h"

#include "math/scalar.h"

namespace cg {

[[gnu::cold]] std::vector<GrabbedParticle> findPatch(const ClothDesc& desc,
                                                     const Particles& particles, int grab,
                                                     int particle, GrabPatch patch) {
  const Vec3 middle = read(particles.position, desc.grid.cell(particle));
  std::vector<GrabbedParticle> grabbed;
  float mass = 0;
  for (int other = 0; other < desc.grid.particles(); ++other) {
    const float distance = length(desc.rest[other] - desc.rest[particle]);
    if (distance >= patch.radius) continue;
    const Cell cell = desc.grid.cell(other);
    const Vec3 offset = read(particles.position, cell) - middle;
    // What was near at rest may since have been torn away.
    if (length(offset) > 2 * patch.radius) continue;
    const float weight = 1 - smoothstep(0, patch.radius, distance);
    grabbed.push_back({grab, cell, offset * patch.scale, weight, 0});
    if (desc.inverseMass[other] > 0) mass += weight / desc.inverseMass[other];
  }
  for (GrabbedParticle& each : grabbed) each.inversePatchMass = mass > 0 ? 1 / mass : 0;
  return grabbed;
}

void solveGrab(std::span<const GrabbedParticle> grabbed, int grab, Vec3 target,
               GrabStrength strength, float seconds, Particles& particles) {
  const float phase = strength.frequency * seconds;
  const float stiffness = phase * phase / (1 + phase * phase);
  for (const auto& [owner, cell, offset, weight, inversePatchMass] : grabbed) {
    if (owner != grab || particles.movable[cell.block][cell.lane] == 0) continue;
    const Vec3 position = read(particles.position, cell);
    // Aiming from a moment ahead damps the spring.
    const Vec3 ahead = position + read(particles.velocity, cell) * (2 / strength.frequency);
    const Vec3 step = (target + offset - ahead) * stiffness;
    const float lead = std::min(1.0F, length(target + offset - position) / strength.reach);
    const float cubed = lead * lead * lead;
    const float share = std::min(1.0F, strength.gentleShare + cubed * cubed);
    const float maxStep = std::max(strength.maxAcceleration, strength.maxForce * inversePatchMass) *
                          share * seconds * seconds;
    const float fraction = weight * maxStep / std::max(maxStep, length(step));
    setLane(particles.position[cell.block], cell.lane, position + step * fraction);
  }
}

}  // namespace cg
