// Continuous collision between simplices that move in straight lines, by conservative advancement.
// Two convex shapes lie on either side of the plane between their closest places. They can be moved
// on until their fastest corners could have closed that gap, and then be measured again.
#pragma once

#include "geometry/closest.h"

namespace cg {

/// Four simplices of one kind, and how they move.
struct Packet {
  Corners4 start;
  Corners4 move;
};

struct Approach4 {
  Vec3x4 weights;       ///< of the first simplex's corners, where the two come to meet
  Vec3x4 otherWeights;  ///< of the second's
  Vec3x4 normal;        ///< from the second to the first
  Float4 before;        ///< m between the two at the start
  Float4 after;         ///< m between those places at the end, along the normal; negative if past
};

/// Gives where they are first within half of `gap` metres, or of what they start with if that is
/// less. If they never are, it gives the last place that was measured. `kind` is the first's.
Approach4 findApproach(SimplexKind kind, const Packet& first, const Packet& second, Float4 gap);

}  // namespace cg
