// Figures for tuning a ghost's motion, which stills cannot show.
#pragma once

#include "cloth/metrics.h"
#include "ghost/ghost.h"

namespace cg {

/// All doubles, in the order that web/sim/metrics.ts reads them.
struct GhostMetrics {
  ClothMetrics cloth;  ///< with the stretch of the skirt alone
  Vec3d position;      ///< of the head's centre
  double headRadius;
  double squash;  ///< the head's height over its height at rest
  double yaw;
  double speed;
  double grounded;
  double hemLag;     ///< level distance from the last ring's centroid to `position`
  double hemSpread;  ///< that ring's highest point less its lowest
};

GhostMetrics measureGhost(const Ghost& ghost);

}  // namespace cg
