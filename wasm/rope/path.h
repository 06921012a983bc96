// The curve that a rope is laid along: cubic Bézier spans, measured by length.
#pragma once

#include <span>
#include <vector>

#include "math/vector.h"

namespace cg {

struct ControlPoint {
  Vec3d position;
  Vec3d handleIn;  ///< offsets from `position`
  Vec3d handleOut;
};

double pathLength(std::span<const ControlPoint> path);

/// Gives `count` points, at least two, evenly spaced along the path from end to end.
std::vector<Vec3d> samplePath(std::span<const ControlPoint> path, int count);

}  // namespace cg
