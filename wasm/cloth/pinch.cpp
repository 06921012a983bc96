#include "cloth/pinch.h"

#include "math/scalar.h"

namespace cg {
namespace {

constexpr float kPatchRadius = 0.11F;  // m
constexpr float kGathering = 0.7F;     // the patch's size in the fingers, over its size at rest
constexpr float kFrequency = 150;      // rad/s
constexpr float kStrength = 1800;      // m/s², the most that a particle is pulled by

}  // namespace

Pinch::Pinch(const Grid& grid, std::span<const Vec3x4> rest, std::span<const Vec3x4> position,
             int particle) {
  const Cell middle = grid.cell(particle);
  for (int other = 0; other < grid.particles(); ++other) {
    const Cell cell = grid.cell(other);
    const float distance = length(read(rest, cell) - read(rest, middle));
    if (distance >= kPatchRadius) continue;
    held_.push_back({cell, (read(position, cell) - read(position, middle)) * kGathering,
                     1 - smoothstep(0, kPatchRadius, distance)});
  }
}

void Pinch::solve(Particles& particles, Vec3 hand, float seconds) const {
  const float turn = kFrequency * seconds;
  const float pull = turn * turn / (1 + turn * turn);
  const float longest = kStrength * seconds * seconds;
  for (const auto& [cell, offset, grip] : held_) {
    if (particles.movable[cell.block][cell.lane] == 0) continue;
    const Vec3 position = read(particles.position, cell);
    // Aiming from a moment ahead damps the spring.
    const Vec3 ahead = position + read(particles.velocity, cell) * (2 / kFrequency);
    const Vec3 step = (hand + offset - ahead) * pull;
    const float share = grip * longest / std::max(longest, length(step));
    setLane(particles.position[cell.block], cell.lane, position + step * share);
  }
}

}  // namespace cg
