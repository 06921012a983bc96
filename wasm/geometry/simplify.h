// Mesh simplification by half-edge collapse. Detail that is far finer than cloth costs time in
// every query, and changes nothing that can be seen.
#pragma once

#include <span>

#include "geometry/topology.h"
#include "math/vector.h"

namespace cg {

/// Fewer triangles on some of the same `points`, within about `tolerance` metres of the surface.
/// Borders are kept as they are.
MeshTopology simplify(std::span<const Vec3> points, MeshTopology mesh, float tolerance);

}  // namespace cg
