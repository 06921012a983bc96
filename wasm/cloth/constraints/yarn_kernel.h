// The direct solve of many yarns side by side, one in each lane.
//
// A link passes a load on by one particle in each pass, which leaves fine cloth rubbery. Along a
// yarn, though, each segment acts only on its two neighbours, so all their tensions solve one
// tridiagonal system: a sweep down the yarn and one back (the Thomas algorithm).
//
// Applied along the segments as they now lie, a high tension would throw the particles into a
// zigzag. So a second tridiagonal system applies it along the segments as they will lie, which is
// the geometric stiffness of a taut string. Its first sweep shares a loop with the other's last.
// The pulls are equal and opposite, and nothing is kept from one substep to the next.
//
// In a ring both systems are cyclic. Its first segment is then kept as a further unknown in every
// row, and is eliminated last (a bordered system).
#pragma once

#include "math/vector.h"

namespace cg {

/// Four particles, and the segment that leads on from each. A lane with no segment is all zeros,
/// apart from its particle's inverse mass.
struct Segment4 {
  Float4 inverseMass{};  ///< 1/kg
  Float4 restLength{};   ///< m
  /// 1/kg: the inverse masses of both ends, plus the compliance over the step squared.
  Float4 softness{};
  /// kg/m². A yarn never pushes as a whole, and so it buckles. Each segment that is too short
  /// pushes its own two ends apart, by this weight.
  Float4 pushWeight{};
};

/// The working values of a Segment4. Each sweep overwrites those that it has done with.
struct YarnRow {
  /// kg m: in the end, the force on the segment's first particle times the step squared.
  Vec3x4 pull{};
  Float4 factor{};
  Float4 offDiagonal{};
  /// kg: in the end, the size of `pull` over the segment's length. It is negative in a push.
  Float4 tension{};
  Float4 excess{};  ///< m²: its length, times how much longer it is than at rest
  Float4
      perFirst{};  ///< in a ring, what the tension or the pull gains for each unit of the first's
};

/// What is known of the first segments of four rings, while the others are eliminated.
struct RingRow {
  Vec3x4 pull{};
  Float4 tension{};
  Float4 pivot{};
};

/// Segment i joins `points[i]` to `points[i + width]`, and the last `width` of the `count` entries
/// are ends with no segment. `rows` has one for each entry, and `width` of zeros before the first.
///
/// At a `firmness` of 1 the segments push in turn, each against the last, which stands up to a
/// whip. That is one-sided, and would keep resting cloth moving. At 0 they all push at once.
void solveYarns(Vec3x4* points, const Segment4* segments, YarnRow* rows, int count, int width,
                float firmness);

/// The same for rings, of which each lane has one that starts in its first entry. A ring's first
/// particle is given again after its last segment, and only that copy is moved rightly. `closing`
/// is that particle's inverse mass at the last segment, and 0 at the others. `rings` has `width`.
void solveRings(Vec3x4* points, const Segment4* segments, const Float4* closing, YarnRow* rows,
                RingRow* rings, int count, int width, float firmness);

/// Two pins may hold a rigid yarn longer than it is, which no tension can mend. This copies the
/// segments to `lengthened`, with each such stretch made evenly as long as its pins are apart,
/// and elastic.
void lengthenBetweenPins(const Vec3x4* points, const Segment4* segments, YarnRow* rows, int count,
                         int width, Segment4* lengthened);

}  // namespace cg
