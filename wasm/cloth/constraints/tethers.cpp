#include "cloth/constraints/tethers.h"

#include <algorithm>

#include "cloth/constraints/link.h"

namespace cg {
namespace {

/// The squared length, in m², of a lane with no tether.
constexpr float kNeverTaut = 1e30F;

}  // namespace

void Tethers::reserve() {
  anchorSets_.reserve(grid_.blocks());
  tethers_.reserve(grid_.blocks());
}

void Tethers::update(std::span<const Tether> tethers, const TetherMaterial& material) {
  anchorSets_.clear();
  tethers_.clear();
  tethers_.reserve(grid_.blocks());
  std::ranges::fill(setAbove_, -1);
  const int slots = grid_.slots();
  for (int block = 0; block < grid_.blocks(); ++block) {
    const int slot = block % slots;
    AnchorSet anchors{};
    Tether4 four{.lengthSquared = splat(kNeverTaut), .perLength{}, .block = block, .anchorSet{}};
    for (int lane = 0; lane < kLanes && grid_.column(slot, lane) < grid_.columns; ++lane) {
      const int particle = grid_.particle(block / slots, grid_.column(slot, lane));
      const Tether& tether = tethers[particle];
      if (tether.anchor == Tether::kNone || tether.anchor == particle) continue;
      const float reach = tether.length * (1 + material.slack);
      anchors.cells[lane] = grid_.cell(tether.anchor);
      four.lengthSquared[lane] = reach * reach;
      four.perLength[lane] = 1 / reach;
    }
    if (!any(four.lengthSquared < kNeverTaut)) continue;

    // A mesh is all one row, so there the block before is the likely one to have the same anchors.
    int& shared = setAbove_[grid_.rows > 1 ? slot : 0];
    if (shared < 0 || anchorSets_[shared].cells != anchors.cells) {
      shared = int(anchorSets_.size());
      anchorSets_.push_back(anchors);
    }
    four.anchorSet = shared;
    tethers_.push_back(four);
  }
  // They are packed even when they are off, so that turning them on in a tick allocates nothing.
  if (!material.enabled) {
    anchorSets_.clear();
    tethers_.clear();
  }
}

void Tethers::solve(Particles& particles, float maxPull, Vec3x4* drawn) {
  const Vec3x4* target = particles.target.data();
  for (AnchorSet& anchors : anchorSets_) {
    std::array<Vec3, kLanes> at;
    forEachLane([&](int lane) {
      at[lane] = getLane(target[anchors.cells[lane].block], anchors.cells[lane].lane);
    });
    const auto [a, b, c, d] = at;
    anchors.position = {Float4{a.x, b.x, c.x, d.x}, Float4{a.y, b.y, c.y, d.y},
                        Float4{a.z, b.z, c.z, d.z}};
  }
  Vec3x4* position = particles.position.data();
  const AnchorSet* anchorSets = anchorSets_.data();
  for (const Tether4& tether : tethers_) {
    const Vec3x4 span = position[tether.block] - anchorSets[tether.anchorSet].position;
    const Float4 excess = kErrorScale * lengthError(dot(span, span), tether.lengthSquared);
    const Vec3x4 back = span * min(max(excess, Float4{}), tether.perLength * maxPull);
    position[tether.block] -= back;
    if (drawn != nullptr) drawn[tether.block] += back;
  }
}

}  // namespace cg
