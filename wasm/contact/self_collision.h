// Self-collision. Particles are balls wide enough that none can slip through a gap between others.
// Pairs are listed along the particles' expected paths, and held apart in each substep. Where balls
// cannot serve, the cloth's edges and triangles meet each other instead.
#pragma once

#include <vector>

#include "contact/surface_contacts.h"
#include "contact/untangler.h"

namespace cg {

class SelfCollision {
 public:
  /// `surface` must outlive it. Balls serve all over one that `isRegular`, until they are pressed
  /// into each other.
  SelfCollision(Surface& surface, bool isRegular);

  /// Takes up a change of the surface's rest shape.
  void updateRest();

  struct Conditions {
    float friction;
    bool expectsImpact;
    /// Something other than the cloth's weight and the air may press its layers together.
    bool isForced;
  };

  /// Whether its shape calls for exact pairs, even where nothing forces it.
  [[nodiscard]] bool needsExactPairs() const;
  /// Call it in each substep. It searches whenever it has to. `exact` may be null, unless it needs
  /// exact pairs or is forced.
  void solve(Conditions conditions, SurfaceContacts::Self* exact, Untangler& untangler,
             WorkAccount& work);
  /// Call it as the substep ends. `isGrounded` if friction holds the cloth fast on something still.
  void stopCreep(bool isGrounded);
  /// Whether any two layers have pushed on each other since the tick began.
  [[nodiscard]] bool isTouching() const { return isTouching_; }

 private:
  /// It is packed, because there has to be room for many.
  struct BallPair {
    int a;
    int b;
    std::array<int8_t, 3> direction;  ///< from A to B when it was found, in parts of kFullScale
    int8_t gap;                       ///< in those parts of a diameter
  };

  /// A leaf's four points, ready to meet another's.
  struct Balls {
    Vec3x4 middle;  ///< of their paths
    Vec3x4 move;
    Vec3x4 rest;
    Box moves;
    Mask4 points;  ///< negative for a lane that takes no part
  };

  /// A group's four leaves, one in each lane.
  struct Group {
    Vec3x4 low;  ///< of their paths' middles, as is `high`
    Vec3x4 high;
    Box moves;
  };

  /// m², within which two points are listed.
  [[nodiscard]] float reachSquared() const;
  [[nodiscard]] bool hasNarrowCells() const;
  void findBallPairs(WorkAccount& work);
  void gatherPaths();
  void addGroupPairs(int groupA, int groupB);
  void addPairs(int leafA, int leafB);
  void addPairsOf(int leafA, int lane, int leafB);
  [[nodiscard]] bool isInsideOut(int a, int b) const;
  void findTangles(Untangler& untangler, WorkAccount& work);
  void solvePairs(Conditions conditions, const Untangler& untangler);
  void requireExact(int point);

  Surface& surface_;
  size_t maxPairs_;
  std::vector<Mark> takesPart_;       ///< for each node
  std::vector<uint8_t> alwaysExact_;  ///< see exact_leaves.h
  std::vector<int> leafOf_;           ///< for each point

  // Scratch.
  SurfaceContacts::Self* exact_ = nullptr;
  Forecast forecast_;
  std::vector<Balls> balls_;  ///< for each leaf
  std::vector<Group> groups_;
  std::vector<uint8_t> paired_;  ///< for each leaf, whether it has a pair
  std::vector<BallPair> pairs_;
  std::vector<Mask4> gripped_;  ///< for each block, where friction has acted in this substep
  bool isTouching_ = false;
  std::vector<uint8_t> isExact_;  ///< for each leaf, in this tick
};

}  // namespace cg
