// All the contacts of one island, through one tick. In each substep they come after the lengths:
// first the pushes along the normals, then friction, and last the guard.
#pragma once

#include <optional>

#include "world/islands.h"

namespace cg {

class IslandContacts {
 public:
  IslandContacts(BodyList island, Work& work);

  void solve(Substep substep);

 private:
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
  std::optional<int64_t> lastSearch_;  ///< its work
};

}  // namespace cg
