// The passes that move a rope's points, round the direct solve of chain.h.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "contact/rigid_body.h"
#include "rope/chain.h"
#include "rope/desc.h"
#include "rope/state.h"
#include "world/body.h"
#include "world/environment.h"
#include "world/grabs.h"

namespace cg {

/// It keeps nothing from one tick to the next but what it writes to the state.
class RopeSolver {
 public:
  /// Once it is made, nothing here allocates.
  RopeSolver(const RopeDesc& desc, RopeState& state);

  /// While `settling` is above 0, all motion fades at that rate in 1/s, and no pin gives way.
  void beginTick(const Environment& environment, const LocalWind& wind, double settling);
  void beginSubsteps(int count);
  void predict(Substep substep);
  void spreadBunchedPoints();
  void solveGrab(const Grab& grab, Substep substep);
  /// Draws each tied point to its rigid body.
  void solveTies(Substep substep);
  /// Pays out or reels in, and leaves the points that are attached to anything in their places.
  void payOut(double metres);
  /// Solves the segments' lengths together with the contact planes of `points()`.
  void solveChain() { chain_.solve(points_, state_.segments, desc_.iterations); }
  void updateVelocities();
  /// Works out the force on each pin.
  void endTick();

  /// Takes the pinned points to their pins at once, and the rest after them, with no gain in speed.
  void teleportToPins();

  /// These five are as in Body.
  [[nodiscard]] double mass() const;
  void clearAddedMasses();
  void addMass(int point, double kilograms);
  [[nodiscard]] PointMass pointMassOf(int point) const {
    return {points_[point].free, points_[point].inverseMass};
  }
  void pullOn(int point, Vec3d pull);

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
    double addedMass = 0;       ///< kg of inertia, from stitches
    Vec3d wind{};               ///< m/s
    Vec3d pullSum{};            ///< kg m, of the segment after it, over the substeps so far
    Vec3d heldVelocity{};       ///< m/s, of the pins that hold its piece of the rope
    double friction = 0;        ///< 1/s, at which its motion about those pins fades
  };

  /// A point that pulls on a rigid body. It feels a share of that body's mass, at its anchor.
  struct TiedPoint {
    RopePin* pin;
    RigidBody* rigid;
    Vec3d offset;  ///< m from the anchor, which closes by `closing` in this tick
    Vec3d closing;
    Vec3d target{};   ///< in this substep
    double mass = 0;  ///< kg
  };

  [[nodiscard]] double ownMass(size_t point) const;
  /// Calls `visit(first, last)` with the points at the ends of each unbroken piece.
  template <class Visit>
  void forEachPiece(Visit visit) const;
  void attachPins(const Environment& environment);
  /// Pulls a point towards a target, as so many kilograms there would.
  void attract(int point, Vec3d target, double mass);
  void pullOnTies();
  void findInternalFriction(int first, int last);
  void takeUpStretch();
  void acceptSolution();
  void dampBending();
  void shiftToPins(int first, int last);

  const RopeDesc& desc_;
  RopeState& state_;
  double step_;

  // Scratch.
  double settling_ = 0;
  std::vector<PointLoad> loads_;
  std::vector<uint8_t> isAttached_;  ///< for each point, whether it has a pin or a stitch
  std::vector<TiedPoint> ties_;
  std::vector<ChainPoint> points_;
  ChainSolver chain_;
};

/// The rigid body that a pin pulls on, if any.
RigidBody* findTiedBody(const RopePin& pin, const Environment& environment);

}  // namespace cg
