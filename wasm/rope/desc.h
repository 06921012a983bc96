// What a rope is built from. It changes only when the rope is built anew.
#pragma once

#include <cstdint>

#include "math/array.h"
#include "math/vector.h"
#include "world/tunable.h"

namespace cg {

struct RopeOptions {
  /// The caller chooses the number of points by this. See `cgCountRopePoints`.
  Real spacing{"spacing", 0.1, {0.001, 100}, "m"};
  Count substeps{"substeps", 8, {1, 32}};
  Count iterations{"iterations", 6, {1, 16}};
  Switch prewarm{"prewarm", true};
};

using OutlinePoint = CgOutlinePoint;

/// The tube that is drawn round a rope. The simulation only keeps it for the mesher.
struct TubeShape {
  Array<OutlinePoint> profile;  ///< see CgRopeDef, as for the other two
  Array<OutlinePoint> cap;
  int subdivisions = 1;
};

/// How many points a rope has and how it is solved.
struct RopeDesc {
  int points = 0;
  int substeps = 1;
  int iterations = 1;
  double spacing = 0;  ///< m, the length of each segment at rest
  TubeShape tube{};
};

}  // namespace cg
