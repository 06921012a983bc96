// The way out of a tangle. Contact holds two layers that have crossed as firmly as two that have
// not. So wherever an edge passes through a triangle, their points are moved the way that shortens
// the line along which the layers cross, until it is gone (Volino and Magnenat-Thalmann 2006,
// "Resolving Surface Collisions through Intersection Contour Minimization"). Cloth that has a whole
// posed shape knows a surer way: back to the sides that the pose has them on.
#pragma once

#include <vector>

#include "contact/surface.h"
#include "contact/work.h"

namespace cg {

class Untangler {
 public:
  /// `watched` is its state: for each point, the ticks for which it stays under watch after a
  /// crossing. Both must outlive it.
  Untangler(Surface& surface, std::span<uint8_t> watched);

  /// Forgets the last tick's moves.
  void beginTick(uint64_t tick);
  /// Whether a point has been in a crossing in the last few ticks.
  [[nodiscard]] bool isWatched(int point) const { return watched_[point] != 0; }
  /// Whether a point is in a crossing in which, in this tick, cloth is stretched through itself.
  [[nodiscard]] bool isKnotted(int point) const { return knotted_[point] != 0; }
  /// Whether a leaf is to be checked in this tick. Each takes its turn, unless it is watched.
  [[nodiscard]] bool isDue(int leaf) const;
  /// Finds where a leaf's triangles pass through another surface, or through its own. Both must
  /// have been refitted with their elements.
  void check(int leaf, Untangler& other, WorkAccount& work);
  /// Checks each leaf that is due, and is near another surface.
  void checkAgainst(Untangler& other, WorkAccount& work);
  /// Makes one substep's part of this tick's moves.
  void solve() const;

 private:
  void checkFour(std::span<const Surface::Element> elements, Untangler& other, WorkAccount& work);
  void addCrossing(const Triangle& points, Vec3 weights, Vec3 gradient, bool isKnot);

  Surface& surface_;
  std::span<uint8_t> watched_;
  int turn_ = 0;
  std::vector<Vec3> gradient_;    ///< for each point, of the crossings' length, downhill
  std::vector<uint8_t> knotted_;  ///< for each point
  std::vector<int> moving_;       ///< the points that are in this tick's crossings
};

}  // namespace cg
