#include "cloth/air.h"

#include "math/scalar.h"

namespace cg {
namespace {

/// Purely quadratic drag would let a faint tremble last for ever. So below this fraction of the
/// speed at which the cloth would fall flat, the drag is linear.
constexpr float kLinearBelow = 0.4F;

/// A cheap stand-in for sin(2 pi x): two parabolas.
Float4 wave(Float4 cycles) {
  constexpr float kRounder = 0x1.8p23F;  // adding it drops the fraction
  const Float4 centred = cycles - ((cycles + kRounder) - kRounder);
  return centred * (8 - 16 * abs(centred));
}

Vec3x4 airVelocityAt(const Air& air, const Vec3x4& position) {
  Vec3x4 velocity = splat(air.wind);
  if (air.zones != nullptr) velocity += air.zones->ofZonesAt(air.origin, position);
  for (const Eddy& eddy : air.eddies) {
    velocity += splat(eddy.amplitude) * wave(dot(position, splat(eddy.wavenumber)) + eddy.phase);
  }
  return velocity;
}

}  // namespace

void computeAirLoads(const Grid& grid, const Air& air, float substepSeconds,
                     const Particles& particles, std::span<const Vec3x4> normal,
                     std::span<AirLoad> loads) {
  const float dragPerSpeed = 0.5F * kAirDensity * air.aero / air.density * substepSeconds;
  const Float4 leastRate =
      splat(kLinearBelow * sqrt(kStandardGravity * substepSeconds * dragPerSpeed));
  const int slots = grid.slots();
  for (int row = 0; row < grid.rows; ++row) {
    const float inflation =
        (air.pressure.empty() ? 0 : air.pressure[row]) / kFabricDensity * substepSeconds;
    for (int block = row * slots; block < (row + 1) * slots; ++block) {
      const Vec3x4 flow = airVelocityAt(air, particles.position[block]);
      const Float4 rate = max(length(flow - particles.velocity[block]) * dragPerSpeed, leastRate);
      // Implicit: no gale can do more than bring the cloth to the air's own speed.
      const Float4 drag = rate / (1 + rate);
      const auto [x, y, z] = normal[block];  // a copy of the whole would be a slow `memory.copy`
      loads[block] = {{x, y, z}, drag, dot(flow, {x, y, z}) * drag + inflation};
    }
  }
}

}  // namespace cg
