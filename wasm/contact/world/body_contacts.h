// The contacts between the bodies of one island, through one tick.
#pragma once

#include "world/islands.h"

namespace cg {

class BodyContacts {
 public:
  explicit BodyContacts(BodyList island) : island_(island) {}

  /// Call it whenever a body's substep ends, with each body predicted at least that far. It
  /// searches whenever it has to.
  void solve(Substep now);
  /// Lets each two bodies that meet act on each other as wholes. See Body::reactTo.
  void endTick() const;

 private:
  void search(Substep now);
  template <class Visit>
  void forEachPair(Visit visit) const;

  BodyList island_;
  // Both are fractions of the tick.
  float time_ = 0;  ///< of the last call
  float searchedUntil_ = 0;
};

}  // namespace cg
