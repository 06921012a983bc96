// A mesh's shells: its connected pieces. A model is often many, which overlap or are left open.
#pragma once

#include <span>
#include <vector>

#include "geometry/topology.h"
#include "math/vector.h"

namespace cg {

constexpr int kOpenShell = -1;

/// For each triangle, a number for its shell, or kOpenShell if that has no inside. A shell has one
/// if it faces outwards and its openings are small.
std::vector<int> findClosedShells(std::span<const Vec3> points, const MeshTopology& mesh);

}  // namespace cg
