// Builds cloth from any triangles.
#pragma once

#include <algorithm>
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

  [[nodiscard]] Influence influenceOn(size_t vertex) const {
    Influence influence{{}, {1}};
    if (joints.empty()) return influence;
    std::copy_n(&joints[4 * vertex], 4, influence.joints.begin());
    std::copy_n(&jointWeights[4 * vertex], 4, influence.weights.begin());
    return influence;
  }
};

/// Gives each particle the joints of the vertex that stands for it.
void addSkin(const MeshSource& source, ClothBuild& build);

/// Gives nothing if no triangle has any area.
std::optional<ClothBuild> buildMesh(const MeshSource& source);

}  // namespace cg
