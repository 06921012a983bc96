// Mesh topology: how triangles, edges and particles meet.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/adjacency.h"

namespace cg {

using Triangle = std::array<int, 3>;

struct Edge {
  int a;
  int b;

  [[nodiscard]] int other(int end) const { return a + b - end; }
};

struct MeshTopology {
  static constexpr int kNone = -1;

  /// `drawn` may repeat a triangle, or a corner within one. The first kind is kept once, and the
  /// second not at all.
  MeshTopology(int particles, std::span<const Triangle> drawn);

  /// The edge that joins two particles, or kNone.
  [[nodiscard]] int edgeBetween(int a, int b) const;
  /// The corner of a triangle that is not on one of its edges.
  [[nodiscard]] int opposite(int triangle, int edge) const {
    const auto [a, b, c] = triangles[triangle];
    return a + b + c - edges[edge].a - edges[edge].b;
  }

  std::vector<Triangle> triangles;
  /// The edges of each triangle. Side i runs from corner i to the next.
  std::vector<Triangle> sides;
  std::vector<Edge> edges;
  Adjacency trianglesAt;  ///< for each particle
  Adjacency edgesAt;      ///< for each particle
  Adjacency trianglesOn;  ///< for each edge
};

/// Which edges and triangles are torn. Empty lists mean that the cloth is whole.
struct Damage {
  std::vector<uint8_t> brokenEdge;
  std::vector<uint8_t> tornTriangle;  ///< set where a triangle has a broken side

  [[nodiscard]] bool broken(int edge) const { return !brokenEdge.empty() && brokenEdge[edge] != 0; }
  [[nodiscard]] bool torn(int triangle) const {
    return !tornTriangle.empty() && tornTriangle[triangle] != 0;
  }
};

}  // namespace cg
