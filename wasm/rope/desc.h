// What a rope is built from. None of it changes: a rebuild makes a new rope.
#pragma once

#include <cstdint>
#include <vector>

#include "math/vector.h"
#include "world/state_archive.h"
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
  std::vector<OutlinePoint> profile;  ///< see CgRopeDef, as for the other two
  std::vector<OutlinePoint> cap;
  int subdivisions = 1;
};

/// How many points a rope has and how it is solved.
struct RopeDesc {
  int points = 0;
  int substeps = 1;
  int iterations = 1;
  double spacing = 0;  ///< m, the length of each segment as it is built
  TubeShape tube{};

  void visit(StateArchive& archive) {
    archive.state(points, substeps, iterations, spacing, tube.profile, tube.cap, tube.subdivisions);
  }
};

}  // namespace cg
