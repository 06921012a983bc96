// The passes that move a rope's points, round the direct solve of chain.h.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rope/chain.h"
#include "rope/desc.h"
#include "rope/state.h"
#include "world/environment.h"
#include "world/grabs.h"

namespace cg {

/// It keeps nothing from one tick to the next but what it writes to the state.
class RopeSolver {
 public:
  /// Once it is made, nothing here allocates.
  RopeSolver(const RopeDesc& desc, RopeState& state);

  /// While `settling` is above 0, all motion fades at that rate in 1/s, and no pin gives way.
  void beginTick(const Environment& environment, double settling);
  void beginSubsteps(int count);
  void predict(Substep substep);
  void spreadBunchedPoints();
  void solveGrab(const Grab& grab, Substep substep);
  /// Solves the segments' lengths together with the contact planes of `points()`.
  void solveChain() { chain_.solve(points_, state_.segments, desc_.iterations); }
  void updateVelocities();
  /// Works out the force on each pin.
  void endTick();

  /// Takes the pinned points to their pins at once, and the rest after them, with no gain in speed.
  void teleportToPins();

  [[nodiscard]] std::span<ChainPoint> points() { return points_; }
  /// N, averaged over the tick that has just ended.
  [[nodiscard]] double meanTension(int segment) const {
    return length(loads_[segment].pullSum) / (step_ * step_ * state_.substeps);
  }

 private:
  /// A point's mass and the forces on it for one tick, with what its pins add.
  struct PointLoad {
    RopePin* holder = nullptr;  ///< the last pin that holds the point
    double mass = 0;            ///< kg; 0 if the point goes where its holder does
    Vec3d acceleration{};       ///< m/s²; for a point with no mass, its weight in N
    Vec3d startVelocity{};
    Vec3d pullSum{};       ///< kg m, of the segment after it, over the substeps so far
    Vec3d heldVelocity{};  ///< m/s, of the pins that hold its piece of the rope
    double friction = 0;   ///< 1/s, at which its motion about those pins fades
  };

  [[nodiscard]] double ownMass(size_t point) const;
  /// Calls `visit(first, last)` with the points at the ends of each unbroken piece.
  template <class Visit>
  void forEachPiece(Visit visit) const;
  void attachPins();
  void findInternalFriction(int first, int last);
  void takeUpStretch();
  void acceptSolution();
  void dampBending();
  void shiftToPins(int first, int last);

  const RopeDesc& desc_;
  RopeState& state_;
  double step_;

  // Scratch.
  Vec3d wind_;
  double settling_ = 0;
  std::vector<PointLoad> loads_;
  std::vector<ChainPoint> points_;
  ChainSolver chain_;
};

}  // namespace cg
