#include "ghost/diagnostics.h"

#include <limits>

namespace cg {

CgGhostMetrics measureGhost(const Ghost& ghost) {
  const ClothSolver& cloth = ghost.solver();
  const Grid& grid = cloth.grid();
  Vec3 sum;
  float lowest = std::numeric_limits<float>::max();
  float highest = -lowest;
  for (const int particle : ghost.hem()) {
    const Vec3 point = cloth.at(particle);
    sum += point;
    lowest = std::min(lowest, point.y);
    highest = std::max(highest, point.y);
  }
  const Pose pose = ghost.pose();
  const Vec3 lag = sum * (1 / float(ghost.hem().size())) - pose.centre;
  const Vec3d head = cloth.origin() + toDouble(pose.centre);
  return {.cloth = measureCloth(cloth, grid.polar ? skirtStartRing(grid.rows) : 0),
          .position = {head.x, head.y, head.z},
          .headRadius = kHeadRadius * pose.scale,
          .squash = pose.height,
          .yaw = pose.yaw,
          .speed = length(ghost.velocity()),
          .grounded = ghost.isGrounded(),
          .hemLag = length(Vec3{lag.x, 0, lag.z}),
          .hemSpread = highest - lowest};
}

}  // namespace cg
