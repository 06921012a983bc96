// All the contacts of one island, through one tick. In each substep they come after the lengths:
// first the solids, then the pairs, then the friction that is left, and last the guards.
#pragma once

#include <optional>

#include "world/body_jobs.h"

namespace cg {

class IslandContacts {
 public:
  IslandContacts(const BodyJobs& jobs, Work& work);

  void solve(Substep substep);

 private:
  void search();
  void findPairsOf(Body& body, WorkAccount& work) const;
  void solvePairs();
  /// Returns whether it has moved anything.
  bool guardPairs();
  template <class Visit>
  void forEachTwoThatMeet(Visit visit) const;
  /// Calls `visit(contacts)` for each body that has pairs in this substep.
  template <class Visit>
  void forEachSurface(Visit visit) const;

  const BodyJobs& jobs_;
  BodyList island_;
  Work& work_;
  bool isHeard_ = false;                ///< someone listens to one of the bodies
  std::optional<int64_t> wholeSearch_;  ///< the work of the last that took in every surface
};

}  // namespace cg
