// Builds cloth from any triangles.
#pragma once

#include <optional>
#include <span>

#include "cloth/build/cloth_build.h"

namespace cg {

/// The last three lists may be empty.
struct MeshSource {
  std::span<const Vec3d> positions;  ///< in the world
  std::span<const uint32_t> indices;
  std::span<const float> pinWeights{};    ///< for each vertex, from 0 (free) to 1 (pinned)
  std::span<const int32_t> joints{};      ///< four for each vertex
  std::span<const float> jointWeights{};  ///< four for each vertex
  int jointCount = 1;
};

/// Gives nothing if no triangle has any area.
std::optional<ClothBuild> buildMesh(const MeshSource& source);

}  // namespace cg
