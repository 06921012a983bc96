// What a sheet or a mesh is built from, beyond the description of its cloth.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "cloth/desc.h"
#include "geometry/topology.h"
#include "math/array.h"

namespace cg {

/// The joints that carry one particle.
struct Influence {
  std::array<int32_t, 4> joints;
  std::array<float, 4> weights;  ///< add up to 1
};

/// A vertex of a mesh that is in no triangle. It has no particle, and stays where it is.
struct LooseVertex {
  int vertex;
  Vec3d position;  ///< in the world
};

/// The lists are empty for a sheet, whose vertices are its particles.
struct ClothBodyDesc {
  Vec3d origin{};           ///< in the world, when the cloth was made
  Array<int> particleOf{};  ///< for each vertex; MeshTopology::kNone for a loose one
  Array<int> vertexOf{};    ///< for each particle, the first vertex that is welded into it
  Array<LooseVertex> loose{};
  Array<Influence> skin{};  ///< for each particle; empty if one joint carries everything
  int joints = 1;

  [[nodiscard]] Influence influenceOn(int particle) const {
    return skin.empty() ? Influence{{}, {1}} : skin[particle];
  }
};

/// Metres for each vertex, which may be infinity. An empty list is no limit.
struct MotionLimits {
  std::span<const float> maxDistances{};
  std::span<const float> backstops{};
};

/// All that a builder hands to a new ClothBody.
struct ClothBuild {
  ClothDesc cloth;
  ClothSetup setup{};
  ClothBodyDesc body{};
  std::optional<MeshTopology> topology{};  ///< a sheet builds its own when it first needs it
};

}  // namespace cg
