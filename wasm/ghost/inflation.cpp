#include "ghost/inflation.h"

#include "cloth/grid_normals.h"
#include "ghost/rest_shape.h"

namespace cg {
namespace {

/// Multiples of the rest pressure that a ring squeezed flat would add.
constexpr float kSqueezeResponse = 13;
/// Multiples of the rest pressure that the hem gains for each m/s of fall.
constexpr float kRamResponse = 3;
/// The same for each m/s of travel. Without it, the skirt would trail as flat as a flag.
constexpr float kDashResponse = 1.3F;

constexpr float kMaxRamSpeed = 3;  // m/s

}  // namespace

[[gnu::cold]] Inflation::Inflation(const Grid& grid, std::span<const Vec3x4> rest)
    : grid_(grid), restSection_(grid.rows), pressure_(grid.rows) {
  for (int ring = 0; ring < grid.rows; ++ring) restSection_[ring] = crossSection(rest, ring);
}

std::span<const float> Inflation::pressures(std::span<const Vec3x4> position, float restPressure,
                                            Vec3 velocity) {
  const float speed = std::min(length(Vec3{velocity.x, 0, velocity.z}), kMaxRamSpeed);
  const float ram = kDashResponse * speed -
                    kRamResponse * std::clamp(velocity.y, -kMaxRamSpeed, 0.7F * kMaxRamSpeed);
  for (int ring = skirtStartRing(grid_.rows); ring < grid_.rows; ++ring) {
    const float lost = 1 - crossSection(position, ring) / restSection_[ring];
    pressure_[ring] = restPressure * (std::max(0.0F, 1 + kSqueezeResponse * lost) +
                                      ram * skirtFraction(ring, grid_.rows));
  }
  return pressure_;
}

float Inflation::crossSection(std::span<const Vec3x4> position, int ring) const {
  const int first = ring * grid_.slots();
  const Vec3x4* row = &position[first];
  Vec3x4 shoelace;
  for (int slot = 0; slot < grid_.slots(); ++slot) {
    shoelace += cross(row[slot], differenceAcross(grid_, row, slot));
  }
  // Each edge is counted from both its ends, and a cross product is twice a triangle.
  return length(sumLanes(shoelace)) / 4;
}

}  // namespace cg
