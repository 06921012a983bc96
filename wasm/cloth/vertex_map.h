// Callers name a cloth's particles by vertex. Several of a mesh's vertices may be one particle.
#pragma once

#include <vector>

#include "geometry/topology.h"
#include "math/vector.h"

namespace cg {

/// A vertex of a mesh that is in no triangle. It has no particle, and stays where it is.
struct LooseVertex {
  int vertex;
  Vec3d position;  ///< in the world
};

/// The lists are empty for a sheet or a ghost, whose vertices are its particles.
struct VertexMap {
  std::vector<int> particles{};  ///< for each vertex; MeshTopology::kNone for a loose one
  std::vector<int> vertices{};   ///< for each particle, the first vertex that is welded into it
  std::vector<LooseVertex> loose{};

  [[nodiscard]] bool isIdentity() const { return particles.empty(); }
  [[nodiscard]] int particleOf(int vertex) const {
    return isIdentity() ? vertex : particles[vertex];
  }
  [[nodiscard]] int vertexOf(int particle) const {
    return isIdentity() ? particle : vertices[particle];
  }
  [[nodiscard]] bool isLoose(int vertex) const { return particleOf(vertex) == MeshTopology::kNone; }
  /// The first of the vertices that are welded to this one, which stands for them all.
  [[nodiscard]] int firstAt(int vertex) const {
    return isLoose(vertex) ? vertex : vertexOf(particleOf(vertex));
  }
};

}  // namespace cg
