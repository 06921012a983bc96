// Holds pairs of particles together, of two bodies or of one.
//
// Each body solves its own lengths directly, and a stitch is solved between those. On its own it
// would be a spring as weak as its two particles are light, and a rope would hang far below the
// rope that it was tied to. So a pair that is under load has its particles made heavier, by as much
// as keeps it closed. That is inertia without weight, and is a few hundredths of the mass that
// hangs there. Both bodies' solves then treat the pair almost as a pin, and momentum passes both
// ways.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/hash.h"
#include "world/body.h"
#include "world/events.h"
#include "world/state_archive.h"

namespace cg {

/// See CgStitchDef.
struct StitchDesc {
  std::vector<std::array<int, 2>> pairs;
  double length = 0;
  double breakForce = 0;
};

class Stitch {
 public:
  /// With fewer substeps, the inertia that holds a load would be as great as that load.
  static constexpr int kFewestSubsteps = 8;

  /// The bodies must have been prepared to be stitched.
  Stitch(int id, StitchDesc desc, Body& a, Body& b);

  /// For a body that is rebuilt. Each pair keeps its place along it.
  void replaceBody(const Body& old, Body& body);

  // ---- The stages of a tick

  /// Marks its seam as the `number`th of its island, whose bodies weigh `mass` kilograms.
  void beginTick(int number, double mass);
  void addMasses() const;
  /// Returns whether it needs more mass.
  bool solve(double seconds);
  void endTick(int substeps);

  void reset();
  void visitState(StateArchive& archive);
  void addDescTo(Hash& hash) const;

  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] Body& body(int side) const { return *bodies_[side]; }
  [[nodiscard]] double length() const { return desc_.length; }
  [[nodiscard]] int pairCount() const { return int(pairs_.size()); }
  [[nodiscard]] int particle(int pair, int side) const;
  [[nodiscard]] bool isWhole(int pair) const { return pairs_[pair].isBroken == 0; }
  [[nodiscard]] int wholeCount() const;
  /// N, of all its whole pairs together, over the last tick.
  [[nodiscard]] double force() const { return force_; }
  [[nodiscard]] EventQueue& events() { return events_; }

 private:
  struct PairState {
    double slack = -1;      ///< m beyond its length that it is still let out by; negative at first
    double takeUpRate = 0;  ///< m/s
    double startLeft = 0;   ///< the share of its speed that the take-up has yet to gather
    double addedMass = 0;   ///< kg, on each particle
    int32_t idleTicks = 0;  ///< for which it has needed far less of that
    int32_t isBroken = 0;
  };

  /// Returns whether it has added mass.
  bool solvePair(int pair, double seconds);

  int id_;
  StitchDesc desc_;
  std::array<Body*, 2> bodies_;
  std::array<int, 2> firstCounts_;  ///< of the bodies' particles, when it was made

  // State.
  std::vector<PairState> pairs_;
  double force_ = 0;

  // Scratch.
  std::vector<double> pulls_;  ///< kg m for each pair, summed over the substeps so far
  double maxAddedMass_ = 0;    ///< kg
  EventQueue events_;
};

/// The stitches of one island, through one tick.
class IslandStitches {
 public:
  /// `mass` is that of any rigid bodies in the island, in kilograms.
  IslandStitches(std::span<Body* const> bodies, std::span<Stitch* const> stitches, double mass);

  /// Call it before the particles move.
  void beginSubstep();
  void solve(Substep substep);

 private:
  std::span<Body* const> bodies_;
  std::span<Stitch* const> stitches_;
  bool needsMasses_ = true;
};

}  // namespace cg
