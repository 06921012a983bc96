#include "cloth/tethers.h"

namespace cg {
namespace {

/// m², for a lane with no tether.
constexpr float kNeverTaut = 1e30F;

}  // namespace

Tethers::Tethers(const Pattern& pattern) {
  if (pattern.tethers.empty()) return;
  const Grid& grid = pattern.grid;
  std::vector<int> setAbove(grid.slots(), -1);
  for (int block = 0; block < grid.blocks(); ++block) {
    const int slot = block % grid.slots();
    AnchorSet anchors{};
    Float4 lengthSquared = splat(kNeverTaut);
    for (int lane = 0; lane < kLanes && grid.column(slot, lane) < grid.columns; ++lane) {
      const Tether& tether =
          pattern.tethers[grid.particle(block / grid.slots(), grid.column(slot, lane))];
      if (tether.anchor == Tether::kNone) continue;
      anchors.cells[lane] = grid.cell(tether.anchor);
      lengthSquared[lane] = tether.length * tether.length;
    }
    if (!any(lengthSquared < kNeverTaut)) continue;

    if (setAbove[slot] < 0 || anchorSets_[setAbove[slot]].cells != anchors.cells) {
      setAbove[slot] = int(anchorSets_.size());
      anchorSets_.push_back(anchors);
    }
    tethers_.push_back({lengthSquared, block, setAbove[slot]});
  }
}

void Tethers::solve(Particles& particles) {
  for (AnchorSet& anchors : anchorSets_) {
    for (int lane = 0; lane < kLanes; ++lane) {
      setLane(anchors.position, lane, read(particles.target, anchors.cells[lane]));
    }
  }
  Vec3x4* position = particles.position.data();
  const AnchorSet* anchorSets = anchorSets_.data();
  for (const Tether4& tether : tethers_) {
    const Vec3x4 span = position[tether.block] - anchorSets[tether.anchorSet].position;
    const Float4 squared = dot(span, span);
    const Float4 excess = (squared - tether.lengthSquared) / (squared + tether.lengthSquared);
    position[tether.block] -= span * max(excess, Float4{});
  }
}

}  // namespace cg
