#include "ghost/drape.h"

#include "cloth/constraints/max_distance.h"

namespace cg {
namespace {

/// A particle's reach, over the length of cloth between it and the cap. It is least on the dome,
/// and full at so many radii from the cap.
constexpr float kReachOnDome = 0.2F;
constexpr float kReachInSkirt = 0.95F;
constexpr float kSkirtLength = 2.6F;
constexpr float kMaxPull = 40;  // m/s²
/// Radii. Cloth that is further than this from the cap trails on the ground, or is another piece.
constexpr float kMaxLength = 8;

}  // namespace

[[gnu::cold]] Drape::Drape(const Grid& grid, const Cap& cap, float radius)
    : home_(grid.blocks()), reach_(grid.blocks(), splat(kNoMaxDistance)) {
  for (int particle = 0; particle < grid.particles(); ++particle) {
    const auto [home, beyond] = cap.homeOf(particle, radius);
    const Cell cell = grid.cell(particle);
    setLane(home_[cell.block], cell.lane, home);
    if (beyond > kMaxLength) continue;
    reach_[cell.block][cell.lane] =
        radius * beyond * mix(kReachOnDome, kReachInSkirt, smoothstep(0, kSkirtLength, beyond));
  }
}

void Drape::solve(Particles& particles, const Affine<float>& head, float strength, float freedom,
                  float seconds) const {
  const Affine<Float4> wide = splat(head);
  const Float4 maxPull = splat(strength * kMaxPull * seconds * seconds);
  for (int block = 0; block < particles.blocks(); ++block) {
    const Vec3x4 offset = particles.position[block] - wide.apply(home_[block]);
    const Float4 distance = sqrt(dot(offset, offset) + kTinySquare);
    const Float4 pull = min(max(distance - reach_[block] * freedom, Float4{}), maxPull);
    particles.position[block] -=
        offset * select(particles.movable[block], pull / distance, Float4{});
  }
}

void Drape::pushOut(Particles& particles, const Affine<float>& head, const Spheroid& solid) const {
  const Affine<Float4> wide = splat(head);
  const SpheroidContact contact(solid, {});
  for (int block = 0; block < particles.blocks(); ++block)
    contact.resolve(particles.position[block], wide.apply(home_[block]), particles.movable[block]);
}

}  // namespace cg
