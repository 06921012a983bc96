#include "contact/cloth/embedding.h"

#include <algorithm>

#include "geometry/shape_query.h"

namespace cg {
namespace {

/// The cloth comes out by this many metres for each metre of its length.
constexpr float kSlope = 0.3F;

bool findPinDepths(const Grid& grid, const ClothState& state, const Collider& collider,
                   float thickness, std::span<Float4> depths) {
  const ShapeQuery query(collider.shape(), collider.startRotation(), thickness);
  const Vec3x4 centre = splat(toFloat(collider.goalRelativeTo(state.origin)) - collider.sweep());
  const Particles& particles = state.particles;
  bool found = false;
  for (int block = 0; block < particles.blocks(); ++block) {
    if (!any(~particles.movable[block])) continue;
    const Mask4 isPin = ~particles.movable[block] & grid.realLanes(block);
    const Vec3x4 offset = particles.position[block] - centre;
    if (!any(isPin) || !query.isNear(offset, 0)) continue;
    const Float4 depth = select(isPin, -query.nearestTo(offset).distance, Float4{});
    depths[block] = max(depths[block], depth);
    found |= any(depth > 0);
  }
  return found;
}

}  // namespace

bool findEmbedding(const Grid& grid, const ClothState& state, const ColliderSet& colliders,
                   float thickness, std::span<Float4> depths) {
  std::ranges::fill(depths, Float4{});
  Box pins;
  for (int block = 0; block < grid.blocks(); ++block) {
    const Mask4 movable = state.particles.movable[block];
    for (int lane = 0; any(~movable) && lane < kLanes; ++lane) {
      if (movable[lane] != 0 || grid.realLanes(block)[lane] == 0) continue;
      pins.include(toPoint(getLane(state.particles.position[block], lane)));
    }
  }
  const Aabb pinned = Aabb::around(state.origin, pins.expanded(thickness));
  bool found = false;
  for (const Collider* collider : colliders) {
    if (collider->shape().kind != ShapeKind::RoundedBox || !mayEnter(*collider, pinned)) continue;
    found |= findPinDepths(grid, state, *collider, thickness, depths);
  }
  for (int particle = 0; found && particle < grid.particles(); ++particle) {
    const auto [anchor, length] = state.tethers[particle];
    if (anchor == Tether::kNone || state.inverseMass[particle] == 0) continue;
    const Cell pin = grid.cell(anchor);
    const Cell cell = grid.cell(particle);
    depths[cell.block][cell.lane] = std::max(0.0F, depths[pin.block][pin.lane] - kSlope * length);
  }
  return found;
}

}  // namespace cg
