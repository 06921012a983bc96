#include "cloth/build/quads.h"

#include <algorithm>

namespace cg {
namespace {

constexpr int kNone = MeshTopology::kNone;

bool facesWideCorner(std::span<const Vec3> rest, Edge edge, int corner) {
  constexpr float kMaxCosine = 0.17F;  // the corner is 80° or wider
  const Vec3 toA = rest[edge.a] - rest[corner];
  const Vec3 toB = rest[edge.b] - rest[corner];
  const float side = length(toB - toA);
  return dot(normalize(toA), normalize(toB)) < kMaxCosine && side > length(toA) &&
         side > length(toB);
}

/// Walks over a mesh by the sides of its quads, and lists each particle once.
class GridWalk {
 public:
  GridWalk(const MeshTopology& topology, const Quads& quads, int particles)
      : topology_(topology), quads_(quads), listed_(particles) {}

  [[nodiscard]] int valence(int particle) const {
    return int(std::ranges::count_if(topology_.edgesAt[particle],
                                     [&](int edge) { return !quads_.isDiagonal(edge); }));
  }

  void add(int particle) {
    listed_[particle] = 1;
    order.push_back(particle);
  }

  /// Lists a neighbour that is new, and returns whether there was one.
  bool stepFrom(int particle, bool alongBorder) {
    for (const int edge : topology_.edgesAt[particle]) {
      const int other = topology_.edges[edge].other(particle);
      if (quads_.isDiagonal(edge) || listed_[other] != 0) continue;
      if (alongBorder && topology_.trianglesOn[edge].size() != 1) continue;
      add(other);
      return true;
    }
    return false;
  }

  std::vector<int> order;

 private:
  const MeshTopology& topology_;
  const Quads& quads_;
  std::vector<uint8_t> listed_;
};

/// Whether the mesh's edges are the sides of the grid's cells and one diagonal of each.
[[gnu::cold]] bool fits(const FoundGrid& found, const MeshTopology& topology, const Quads& quads) {
  const Grid& grid = found.grid;
  const auto edgeAt = [&](int rowA, int columnA, int rowB, int columnB) {
    return topology.edgeBetween(found.particles[grid.particle(rowA % grid.rows, columnA)],
                                found.particles[grid.particle(rowB % grid.rows, columnB)]);
  };
  const auto isSide = [&](int edge) { return edge != kNone && !quads.isDiagonal(edge); };
  const int cellRows = grid.wraps ? grid.rows : grid.rows - 1;
  for (int row = 0; row < cellRows; ++row) {
    for (int left = 0, right = 1; right < grid.columns; ++left, ++right) {
      const int diagonal =
          std::max(edgeAt(row, left, row + 1, right), edgeAt(row, right, row + 1, left));
      if (diagonal == kNone || !quads.isDiagonal(diagonal) ||
          !isSide(edgeAt(row, left, row, right)) || !isSide(edgeAt(row, left, row + 1, left)) ||
          !isSide(edgeAt(row + 1, left, row + 1, right)) ||
          !isSide(edgeAt(row, right, row + 1, right))) {
        return false;
      }
    }
  }
  return quads.count() == cellRows * (grid.columns - 1);
}

}  // namespace

[[gnu::cold]] Quads::Quads(const MeshTopology& topology, std::span<const Vec3> rest)
    : isDiagonal_(topology.edges.size()), diagonalOf_(topology.triangles.size(), kNone) {
  for (int edge = 0; edge < int(topology.edges.size()); ++edge) {
    const std::span<const int> faces = topology.trianglesOn[edge];
    const auto isHalf = [&](int face) {
      return facesWideCorner(rest, topology.edges[edge], topology.opposite(face, edge));
    };
    if (faces.size() != 2 || !std::ranges::all_of(faces, isHalf)) continue;
    isDiagonal_[edge] = 1;
    diagonalOf_[faces[0]] = diagonalOf_[faces[1]] = edge;
    ++count_;
  }
}

[[gnu::cold]] std::optional<FoundGrid> findGrid(const MeshTopology& topology,
                                                std::span<const Vec3> rest) {
  // A tube of fewer rows would have the same link twice.
  constexpr int kMinTubeRows = 5;
  const Quads quads(topology, rest);
  if (quads.count() == 0 || 2 * size_t(quads.count()) != topology.triangles.size())
    return std::nullopt;

  // The walk starts at a corner or, on a tube, anywhere on a rim. It follows the border for one
  // line of particles, and from then on each particle has one neighbour in the next line.
  const int particles = int(rest.size());
  GridWalk walk(topology, quads, particles);
  int start = 0;
  for (int particle = 1; particle < particles; ++particle) {
    if (walk.valence(particle) < walk.valence(start)) start = particle;
  }
  const bool isTube = walk.valence(start) > 2;
  walk.add(start);
  while (walk.stepFrom(walk.order.back(), true) && walk.valence(walk.order.back()) > 2) {
  }
  const int line = int(walk.order.size());
  for (int from = 0; int(walk.order.size()) < particles; ++from) {
    if (!walk.stepFrom(walk.order[from], false)) return std::nullopt;
  }
  const int lines = particles / line;
  if (lines * line != particles || lines < 2 || line < (isTube ? kMinTubeRows : 2)) {
    return std::nullopt;
  }

  // Only rows can wrap. Otherwise the longer side goes across the lanes, to leave little padding.
  FoundGrid found{{.rows = lines, .columns = line, .polar = false}, walk.order};
  if (isTube || lines > line) {
    found.grid = {.rows = line, .columns = lines, .polar = false, .wraps = isTube};
    for (int index = 0; index < particles; ++index) {
      found.particles[found.grid.particle(index % line, index / line)] = walk.order[index];
    }
  }
  return fits(found, topology, quads) ? std::optional(std::move(found)) : std::nullopt;
}

}  // namespace cg
