// The direct solve: one implicit step of a chain of points whose segments may not grow too long.
//
// Relaxation passes a load along one link per pass, which leaves a long rope rubbery. Here every
// segment's pull is found at once. Each acts on its two neighbours only, so the system is
// tridiagonal and takes one sweep down the chain and one back. Newton's method repeats that until
// the lengths hold.
//
// The unknown for a segment is a whole vector, not just a tension along it, so the entries are 3×3.
// Its sideways part is geometric stiffness (Tournier and others 2015): a taut string resists being
// turned. Without it a heavy load throws light points into a zigzag.
//
// A contact within a segment adds one unknown to that segment's row. It is eliminated there, as a
// change of rank one, so the system stays tridiagonal.
#pragma once

#include <span>
#include <vector>

#include "math/symmetric.h"

namespace cg {

/// A plane that a point, or a place on a segment, stays in front of. It is solved with the lengths,
/// so tension cannot drag the point through it.
struct ContactPlane {
  Vec3d normal{};          ///< zero for none
  double height = 0;       ///< m, of the plane along its normal
  double inverseMass = 0;  ///< 1/kg, of what is behind it
  double push = 0;         ///< kg m: the force on the point times the step squared; a result
  double friction = 0;     ///< Coulomb's coefficient, which the solve itself does not use
};

struct ChainPoint {
  Vec3d free;          ///< where it would end the step with no segments and no contact
  Vec3d position;      ///< a guess going in, and the result
  double inverseMass;  ///< 0 holds it at `free`
  ContactPlane contact{};
  /// For the segment after the point, at the fraction `along` of its length.
  ContactPlane segmentContact{};
  double along = 0;
};

struct ChainSegment {
  double maxLength;   ///< m, under no load; 0 once it is broken
  double compliance;  ///< 1/kg: its compliance over the step squared
  Vec3d pull;         ///< kg m, on its first point. The last step's going in, and the result.
};

class ChainSolver {
 public:
  explicit ChainSolver(size_t segments = 0) : rows_(segments) {}

  /// Returns how many of its `iterations` it took.
  int solve(std::span<ChainPoint> points, std::span<ChainSegment> segments, int iterations);

 private:
  struct Row {
    Symmetric inverse;  ///< the inverse of its pivot
    Vec3d partial;      ///< its pull, were there none in the next segment
    Vec3d direction;
    double length;
    double tension;  ///< kg m, as `pull`
    bool taut;
    bool pressed;  ///< on its segment's contact plane
    /// The push of that plane is `push`, less `pushPerMove` dotted with the move that the next row
    /// gives its second point.
    double push;
    Vec3d pushPerMove;

    [[nodiscard]] bool acts() const { return taut || pressed; }
  };

  void eliminate(std::span<const ChainPoint> points, std::span<const ChainSegment> segments);
  void eliminateContact(std::span<const ChainPoint> points, size_t index);
  void substitute(std::span<ChainPoint> points, std::span<ChainSegment> segments);
  /// Measures the segments, and decides which are taut. Returns whether the step is solved.
  bool updateActiveSet(std::span<ChainPoint> points, std::span<const ChainSegment> segments);

  std::vector<Row> rows_;
  bool contactsSettled_ = true;
};

}  // namespace cg
