// Keeps a cloth's tethers true as it tears and as its pins come and go. A tether that may be wrong
// is dropped at once, and a geodesic search then finds them all anew.
#pragma once

#include <span>

#include "cloth/constraints/geodesics.h"
#include "cloth/solver.h"
#include "cloth/tear/tearing.h"
#include "math/array.h"

namespace cg {

struct TetherUpdateState {
  bool pinsChanged = false;
  bool searchNeeded = false;  ///< something has changed since the last search began
  int breaksSeen = 0;
  int breaksBeforeSearch = 0;
  int ticksAsNew = 0;  ///< for this many more ticks the tethers are new, and pull gently
  GeodesicSearch search;

  void visit(StateArchive& archive) {
    archive.state(pinsChanged, searchNeeded, breaksSeen, breaksBeforeSearch, ticksAsNew,
                  search.found, search.settled, search.ticksLeft);
  }
};

/// Once it is made, nothing here allocates.
class TetherUpdater {
 public:
  TetherUpdater(const MeshTopology& topology, ClothSolver& cloth, TetherUpdateState& state);

  void tick(const Damage& damage, std::span<const Break> breaks);
  void onStateLoaded() { geodesics_.rebuildFront(); }

 private:
  /// Drops the tethers that these breaks may have cut, and those whose pins are gone.
  void dropInvalid(std::span<const Break> breaks, const Damage& damage);
  void dropBeyond(Edge edge, const Damage& damage, std::span<Tether> tethers);

  const MeshTopology& topology_;
  ClothSolver& cloth_;
  TetherUpdateState& state_;
  Geodesics geodesics_;
  Array<int> stack_;  ///< scratch
};

}  // namespace cg
