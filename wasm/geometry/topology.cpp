#include "geometry/topology.h"

#include <algorithm>

#include "math/heap_sort.h"

namespace cg {
namespace {

/// Keeps the order given, and the winding that each triangle first had.
std::vector<Triangle> distinctTriangles(std::span<const Triangle> drawn) {
  constexpr int kBits = 21;  // a mesh has at most 2^20 particles
  const auto keyOf = [](Triangle corners) {
    const auto [lowest, highest] = std::minmax({corners[0], corners[1], corners[2]});
    const int middle = corners[0] + corners[1] + corners[2] - lowest - highest;
    return uint64_t(lowest) << (2 * kBits) | uint64_t(middle) << kBits | uint64_t(highest);
  };
  std::vector<uint64_t> keys(drawn.size());
  std::ranges::transform(drawn, keys.begin(), keyOf);
  heapSort(keys);
  std::vector<uint8_t> seen(keys.size());
  std::vector<Triangle> distinct;
  distinct.reserve(drawn.size());
  for (const Triangle corners : drawn) {
    const auto [a, b, c] = corners;
    uint8_t& wasSeen = seen[std::ranges::lower_bound(keys, keyOf(corners)) - keys.begin()];
    if (wasSeen == 0 && a != b && b != c && c != a) distinct.push_back(corners);
    wasSeen = 1;
  }
  return distinct;
}

Adjacency invert(int keys, std::span<const Triangle> triples) {
  return {keys, [&](auto add) {
            for (int item = 0; item < int(triples.size()); ++item) {
              for (const int key : triples[item]) add(key, item);
            }
          }};
}

}  // namespace

[[gnu::cold]] MeshTopology::MeshTopology(int particles, std::span<const Triangle> drawn)
    : triangles(distinctTriangles(drawn)),
      sides(triangles.size()),
      trianglesAt(invert(particles, triangles)) {
  // Each edge is made by its lower end, which remembers the last one it made to each particle.
  std::vector<int> edgeTo(particles, kNone);
  edges.reserve(particles + triangles.size());
  for (int low = 0; low < particles; ++low) {
    for (const int triangle : trianglesAt[low]) {
      for (int side = 0; side < 3; ++side) {
        const auto [a, b] =
            std::minmax(triangles[triangle][side], triangles[triangle][(side + 1) % 3]);
        if (a != low) continue;
        if (edgeTo[b] == kNone || edges[edgeTo[b]].a != a) {
          edgeTo[b] = int(edges.size());
          edges.push_back({a, b});
        }
        sides[triangle][side] = edgeTo[b];
      }
    }
  }
  trianglesOn = invert(int(edges.size()), sides);
  edgesAt = Adjacency(particles, [&](auto add) {
    for (int edge = 0; edge < int(edges.size()); ++edge) {
      add(edges[edge].a, edge);
      add(edges[edge].b, edge);
    }
  });
}

int MeshTopology::edgeBetween(int a, int b) const {
  if (edgesAt[a].size() > edgesAt[b].size()) std::swap(a, b);
  for (const int edge : edgesAt[a]) {
    if (edges[edge].other(a) == b) return edge;
  }
  return kNone;
}

}  // namespace cg
