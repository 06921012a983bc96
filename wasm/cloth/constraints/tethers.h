// Long-range attachments (Kim, Chentanez and Müller 2012). Links pass a load along one particle at
// a time; a tether says at once that no particle can be further from its anchor than the cloth
// between them is long.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cloth/material.h"
#include "contact/particles.h"

namespace cg {

class Tethers {
 public:
  explicit Tethers(const Grid& grid) : grid_(grid), setAbove_(grid.slots()) {}

  /// After this, `update` allocates nothing.
  void reserve();
  /// Packs the tethers, of which there is one for each particle, into blocks.
  void update(std::span<const Tether> tethers, const TetherMaterial& material);
  /// No particle is moved by more than `maxPull` metres. Unless `drawn` is null, each block's move
  /// towards its anchors is taken from it.
  void solve(Particles& particles, float maxPull, Vec3x4* drawn = nullptr);

 private:
  /// The anchors of one block. Most blocks share theirs with the row above, so few are gathered.
  struct AnchorSet {
    std::array<Cell, kLanes> cells;
    Vec3x4 position;
  };

  struct Tether4 {
    Float4 lengthSquared;
    Float4 perLength;
    int block;
    int anchorSet;
  };

  Grid grid_;
  std::vector<int> setAbove_;  ///< scratch: for each slot, the anchor set of the row above
  std::vector<AnchorSet> anchorSets_;
  std::vector<Tether4> tethers_;
};

}  // namespace cg
