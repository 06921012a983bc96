// Keeps a cloth's tethers true as it tears and as its pins come and go. A tether that may be wrong
// is dropped at once, and a geodesic search then finds them all anew.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cloth/cloth_body.h"
#include "cloth/constraints/geodesics.h"
#include "cloth/tear/tearing.h"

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

class TetherUpdater {
 public:
  /// Both must outlive it.
  TetherUpdater(ClothBody& body, TetherUpdateState& state) : body_(body), state_(state) {}

  /// Call it before the pins can change or the cloth can tear. Nothing else here allocates.
  void prepare();
  void onPinsChanged() { state_.pinsChanged = true; }
  void tick(const Damage& damage, std::span<const Break> breaks);
  void onStateLoaded() {
    if (geodesics_) geodesics_->rebuildFront();
  }

 private:
  /// Drops the tethers that these breaks may have cut, and those whose pins are gone.
  void dropInvalid(std::span<const Break> breaks, const Damage& damage);
  void dropBeyond(Edge edge, const Damage& damage, std::span<Tether> tethers);

  ClothBody& body_;
  TetherUpdateState& state_;
  std::optional<Geodesics> geodesics_;
  std::vector<int> stack_;  ///< scratch
};

}  // namespace cg
