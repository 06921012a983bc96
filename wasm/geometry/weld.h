// Joins the vertices that a mesh repeats along its seams.
#pragma once

#include <span>
#include <vector>

#include "math/vector.h"

namespace cg {

/// For each point, the first of those that lie within `tolerance` of it.
std::vector<int> weld(std::span<const Vec3> points, float tolerance);

}  // namespace cg
