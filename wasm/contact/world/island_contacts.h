// All the contacts of one island, through one tick. In each substep they come after the lengths:
// first the solids, then the pairs, then the friction that is left, and last the guards.
#pragma once

#include <optional>

#include "world/islands.h"

namespace cg {

class IslandContacts {
 public:
  IslandContacts(BodyList island, Work& work);

  void solve(Substep substep);

 private:
  [[nodiscard]] static bool hasPairs(const SurfaceContacts& contacts) {
    return contacts.meetsOthers || contacts.self.isOn;
  }
  void search();
  void solvePairs();
  /// Returns whether it has moved anything.
  bool guardPairs();
  template <class Visit>
  void forEachTwoThatMeet(Visit visit) const;
  /// Calls `visit(contacts)` for each body that has pairs in this substep.
  template <class Visit>
  void forEachSurface(Visit visit) const;

  BodyList island_;
  Work& work_;
  bool isHeard_ = false;               ///< someone listens to one of the bodies
  std::optional<int64_t> lastSearch_;  ///< its work
};

}  // namespace cg
