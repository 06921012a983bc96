// Long-range attachments (Kim, Chentanez and Müller 2012). Links pass a load along one particle at
// a time; a tether says at once that no particle can be further from its anchor than the cloth
// between them is long.
#pragma once

#include <array>
#include <vector>

#include "cloth/particles.h"
#include "cloth/pattern.h"

namespace cg {

class Tethers {
 public:
  explicit Tethers(const Pattern& pattern);

  void solve(Particles& particles);

 private:
  /// The anchors of one block. Most blocks share theirs with the row above, so few are gathered.
  struct AnchorSet {
    std::array<Cell, kLanes> cells;
    Vec3x4 position;
  };

  struct Tether4 {
    Float4 lengthSquared;
    int block;
    int anchorSet;
  };

  std::vector<AnchorSet> anchorSets_;
  std::vector<Tether4> tethers_;
};

}  // namespace cg
