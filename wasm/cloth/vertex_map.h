// Callers name a cloth's particles by vertex. Several of a mesh's vertices may be one particle.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "cloth/pose/skin.h"
#include "geometry/topology.h"
#include "math/vector.h"

namespace cg {

/// A vertex with no particle. Either it is in no triangle, and stays where it is, or it is in a
/// part that is wholly pinned, and is only skinned.
struct LooseVertex {
  int vertex;
  Vec3d position;  ///< in the world, as it was made
  std::optional<Influence> influence{};
};

/// The lists are empty for a sheet or a ghost, whose vertices are its particles.
struct VertexMap {
  std::vector<int> particles{};  ///< for each vertex; MeshTopology::kNone for a loose one
  std::vector<int> vertices{};   ///< for each particle, the vertex that stands for it
  std::vector<LooseVertex> loose{};

  [[nodiscard]] bool isIdentity() const { return particles.empty(); }
  [[nodiscard]] int particleOf(int vertex) const {
    return isIdentity() ? vertex : particles[vertex];
  }
  [[nodiscard]] int vertexOf(int particle) const {
    return isIdentity() ? particle : vertices[particle];
  }
  [[nodiscard]] bool isLoose(int vertex) const { return particleOf(vertex) == MeshTopology::kNone; }
  [[nodiscard]] const LooseVertex& looseAt(int vertex) const {
    return *std::ranges::lower_bound(loose, vertex, {}, &LooseVertex::vertex);
  }
  [[nodiscard]] bool isOnlySkinned(int vertex) const {
    return isLoose(vertex) && looseAt(vertex).influence;
  }
  /// The vertex that stands for all that share this one's particle.
  [[nodiscard]] int firstAt(int vertex) const {
    return isLoose(vertex) ? vertex : vertexOf(particleOf(vertex));
  }
};

}  // namespace cg
