#include "contact/mid_phase.h"

#include <algorithm>

namespace cg {
namespace {

constexpr int kMinBlocksPerTile = 8;
/// A tile is enlarged by this many metres, and by this many of the longest move in a substep.
constexpr float kEnlargement = 0.01F;
constexpr float kMovesAhead = 3;
/// m, for what moves a particle without giving it speed.
constexpr float kShiftAllowance = 0.003F;

}  // namespace

MidPhase::MidPhase(const Particles& particles)
    : particles_(particles),
      blocksPerTile_(std::max(kMinBlocksPerTile, (particles.blocks() + kMaxTiles - 1) / kMaxTiles)),
      tiles_((particles.blocks() + blocksPerTile_ - 1) / blocksPerTile_),
      enlarged_(tiles_) {}

void MidPhase::beginTick(Vec3d origin, float margin) {
  origin_ = origin;
  margin_ = margin;
  colliderTravel_ = 0;
  isListed_ = false;
}

float MidPhase::refit(float seconds) {
  const Vec3x4* position = particles_.position.data();
  const Vec3x4* predicted = particles_.predicted.data();
  const Vec3x4* velocity = particles_.velocity.data();
  const Mask4* movable = particles_.movable.data();
  const int blocks = particles_.blocks();
  Float4 squared{};
  int block = 0;
  for (Box4& tile : tiles_) {
    Vec3x4 low = splat(Vec3{Box::kFar, Box::kFar, Box::kFar});
    Vec3x4 high = low * -1.0F;
    for (const int end = std::min(block + blocksPerTile_, blocks); block < end; ++block) {
      const Vec3x4 place = position[block];
      const Vec3x4 move = place - predicted[block] + velocity[block] * seconds;
      squared = max(squared, dot(move, move));
      // Pins and padding become NaN, which `min` and `max` pass over.
      const auto masked = [&](Float4 part) { return Float4(Mask4(part) | ~movable[block]); };
      const Vec3x4 point{masked(place.x), masked(place.y), masked(place.z)};
      low = min(low, point);
      high = max(high, point);
    }
    tile = {low, high};
  }
  return sqrt(maxLane(squared));
}

bool MidPhase::staysInEnlarged(float reach) const {
  const Box4* outer = enlarged_.data();
  Float4 excess = splat(-Box::kFar);
  for (const Box4& tile : tiles_) {
    const Vec3x4 beyond = max(outer->low - tile.low, tile.high - outer->high);
    const Float4 furthest = max(beyond.x, max(beyond.y, beyond.z));
    excess = max(excess, select(tile.low.x < Box::kFar, furthest, excess));
    ++outer;
  }
  return !any(excess > -reach);
}

uint32_t MidPhase::tilesWithin(const Collider& collider, float reach,
                               std::span<const Box4> tiles) const {
  const Aabb bounds = collider.bounds().expanded(reach);
  const Vec3x4 low = splat(toFloat(bounds.min - origin_));
  const Vec3x4 high = splat(toFloat(bounds.max - origin_));
  uint32_t found = 0;
  uint32_t bit = 1;
  for (const Box4& tile : tiles) {
    const Vec3x4 gap = max(tile.low - high, low - tile.high);
    if (any(max(gap.x, max(gap.y, gap.z)) <= 0)) found |= bit;
    bit <<= 1;
  }
  return found;
}

bool MidPhase::update(const ColliderSet& candidates, Substep substep) {
  const float move = refit(kTickSeconds / float(substep.count));
  const float reach = margin_ + 2 * move + kShiftAllowance;
  bool hasGrown = false;
  if (!isListed_ || !staysInEnlarged(reach)) {
    if (!std::exchange(isListed_, true)) near_.clear(candidates);
    const Float4 added = splat(reach + kEnlargement + kMovesAhead * move);
    const Vec3x4 each{added, added, added};
    Box4 whole = tiles_[0];
    for (size_t index = 0; index < tiles_.size(); ++index) {
      const Box4& tile = tiles_[index];
      enlarged_[index] = {tile.low - each, tile.high + each};
      whole = {min(whole.low, tile.low), max(whole.high, tile.high)};
    }
    for (const Collider* collider : candidates) {
      const bool isNear =
          collider->shape().isPlane() || (tilesWithin(*collider, added[0], {&whole, 1}) != 0 &&
                                          tilesWithin(*collider, 0, enlarged_) != 0);
      if (!isNear || !near_.insert(collider)) continue;
      hasGrown = true;
      colliderTravel_ = std::max(colliderTravel_, collider->maxTravel());
    }
  }
  // Each is counted twice, because another contact may add as much again.
  maxMove_ = 2 * (move + colliderTravel_ / float(substep.count)) + kShiftAllowance;
  return hasGrown;
}

}  // namespace cg
