// Mesh topology: how triangles, edges and particles meet.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "math/array.h"

namespace cg {

using Triangle = std::array<int, 3>;

/// A list of numbers for each key, in compressed sparse rows.
class Adjacency {
 public:
  Adjacency() = default;

  /// `list(add)` must call `add(key, item)` for every pair, the same way both times that it is run.
  template <class List>
  Adjacency(int keys, List list) : start_(keys + 2) {
    list([&](int key, int /*item*/) { ++start_[key + 2]; });
    for (size_t key = 1; key < start_.size(); ++key) start_[key] += start_[key - 1];
    items_.resize(start_.back());
    list([&](int key, int item) { items_[start_[key + 1]++] = item; });
  }

  std::span<const int> operator[](int key) const {
    return {items_.data() + start_[key], items_.data() + start_[key + 1]};
  }

 private:
  Array<int> start_;
  Array<int> items_;
};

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

  Array<Triangle> triangles;
  Array<Triangle> sides;  ///< the edges of each triangle; side i runs from corner i to the next
  Array<Edge> edges;
  Adjacency trianglesAt;  ///< for each particle
  Adjacency edgesAt;      ///< for each particle
  Adjacency trianglesOn;  ///< for each edge
};

/// Which edges and triangles are torn. Empty lists mean that the cloth is whole.
struct Damage {
  Array<uint8_t> brokenEdge;
  Array<uint8_t> tornTriangle;  ///< set where a triangle has a broken side

  [[nodiscard]] bool broken(int edge) const { return !brokenEdge.empty() && brokenEdge[edge] != 0; }
  [[nodiscard]] bool torn(int triangle) const {
    return !tornTriangle.empty() && tornTriangle[triangle] != 0;
  }
};

}  // namespace cg
