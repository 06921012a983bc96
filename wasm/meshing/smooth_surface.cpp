#include "meshing/smooth_surface.h"

#include <algorithm>
#include <array>

#include "geometry/adjacency.h"
#include "math/scalar.h"

namespace cg {
namespace {

/// A grid's cells are cut into as many steps as keep its longer side within this many.
constexpr int kMaxDrawnSide = 80;
constexpr int kMaxStepsInCell = 3;
/// A border that turns by more than this at rest has a corner there, which is not rounded.
constexpr float kCornerCosine = 0.6F;

/// Either side of a cloth may be seen, so its hem stands out on both.
constexpr std::array<HemRow, 5> kBeadedHem{{{0, -1.2F, 0.8F, -0.6F, 1.2F},
                                            {0.5F, 0, 1, 0, 0},
                                            {0, 0.8F, 0, 1, 0.8F},
                                            {-0.5F, 0, -1, 0, 0},
                                            {0, -1.2F, -0.8F, -0.6F, 1.2F}}};

/// m. A larger or a heavier cloth has a thicker hem.
float hemRadiusOf(const Cloth& cloth) {
  constexpr float kPerSide = 0.004F;
  constexpr float kMax = 0.012F;  // m
  const float weight = std::min(cloth.fabric().relativeDensity(), 2.0F);
  return std::min(kPerSide * sqrt(cloth.scale().area * weight), kMax);
}

/// The change of UV for each metre from the side `from`, `to` of a triangle towards its `apex`.
[[gnu::cold]] Uv uvSlope(const Mesh& mesh, int from, int to, int apex) {
  const Vec3 side = mesh.positions[to] - mesh.positions[from];
  const Vec3 rise = mesh.positions[apex] - mesh.positions[from];
  const float foot = dot(rise, side) / (dot(side, side) + kTinySquare);
  const float height = length(rise - side * foot) + 1e-9F;
  const std::vector<Uv>& uvs = mesh.uvs;
  return {(uvs[apex].u - mix(uvs[from].u, uvs[to].u, foot)) / height,
          (uvs[apex].v - mix(uvs[from].v, uvs[to].v, foot)) / height};
}

}  // namespace

[[gnu::cold]] SmoothSurface::SmoothSurface(const Cloth& cloth, const Mesh& plain)
    : hem_(kBeadedHem) {
  const ClothDesc& desc = cloth.solver().desc();
  const VertexMap& map = cloth.body().vertexMap();
  // It is laid out on the rest shape.
  const int vertices = cloth.body().particleCount();
  for (int vertex = 0; vertex < vertices; ++vertex) {
    mesh_.addVertex(plain.uvs[vertex]);
    if (!map.isLoose(vertex)) mesh_.positions[vertex] = desc.rest[map.particleOf(vertex)];
  }
  const Grid& grid = desc.grid;
  if (vertices == grid.particles() && !grid.wraps &&
      int(plain.indices.size()) == 6 * (grid.rows - 1) * (grid.columns - 1)) {
    refineGrid(grid, map, plain);
  } else {
    mesh_.indices = plain.indices;
  }
  hemBorders(map, hemRadiusOf(cloth));
  mesh_.shrinkToFit();
  freedom_.resize(mesh_.uvs.size());
}

[[gnu::cold]] void SmoothSurface::refineGrid(const Grid& grid, const VertexMap& map,
                                             const Mesh& plain) {
  const int steps =
      std::clamp(kMaxDrawnSide / std::max(grid.rows, grid.columns), 1, kMaxStepsInCell);
  const int columns = steps * (grid.columns - 1) + 1;
  std::vector<int> vertexAt(size_t(columns) * (steps * (grid.rows - 1) + 1));
  for (int particle = 0; particle < grid.particles(); ++particle) {
    const int place = steps * (particle / grid.columns * columns + particle % grid.columns);
    vertexAt[place] = map.vertexOf(particle);
  }
  // Fills a line of places that are `stride` apart, between the `known` vertices on it.
  const auto fill = [&](int start, int stride, int known) {
    const auto at = [&](int index) {
      return vertexAt[start + std::clamp(index, 0, known - 1) * steps * stride];
    };
    for (int cell = 0; cell + 1 < known; ++cell) {
      int vertex = grid_.add({at(cell - 1), at(cell), at(cell + 1), at(cell + 2)}, steps, mesh_);
      for (int step = 1; step < steps; ++step) {
        vertexAt[start + (cell * steps + step) * stride] = vertex++;
      }
    }
  };
  for (int row = 0; row < grid.rows; ++row) fill(row * steps * columns, 1, grid.columns);
  for (int column = 0; column < columns; ++column) fill(column, columns, grid.rows);
  grid_.write({}, mesh_);

  for (int place = columns; place < int(vertexAt.size()); ++place) {
    if (place % columns == 0) continue;
    mesh_.addQuad(vertexAt[place - columns - 1], vertexAt[place - 1], vertexAt[place],
                  vertexAt[place - columns]);
  }
  // A mesh's rows and columns may have been found either way round.
  const auto cellOf = [&](int corner) {
    const int particle = map.particleOf(int(plain.indices[corner]));
    const int row = particle / grid.columns;
    return Vec3{float(row), float(particle % grid.columns), 0};
  };
  if (cross(cellOf(1) - cellOf(0), cellOf(2) - cellOf(0)).z < 0) mesh_.flipTriangles();
}

[[gnu::cold]] void SmoothSurface::hemBorders(const VertexMap& map, float radius) {
  // A triangle's side is named by the corner that it starts from.
  const std::vector<uint32_t> corners = mesh_.indices;
  const auto weldedAt = [&](size_t corner) {
    const int vertex = int(corners[corner]);
    return vertex < int(map.particles.size()) ? map.firstAt(vertex) : vertex;
  };
  const Adjacency sidesFrom(int(mesh_.uvs.size()), [&](auto add) {
    for (int side = 0; side < int(corners.size()); ++side) add(weldedAt(side), side);
  });
  const auto countSides = [&](int from, int to) {
    int count = 0;
    for (const int side : sidesFrom[from]) count += int(weldedAt(nextCorner(side)) == to);
    return count;
  };
  std::vector<uint8_t> isHemmed(corners.size());
  const auto needsHem = [&](int side) {
    const int from = weldedAt(side);
    const int to = weldedAt(nextCorner(side));
    return isHemmed[side] == 0 && countSides(from, to) + countSides(to, from) == 1;
  };

  for (int start = 0; start < int(corners.size()); ++start) {
    std::vector<BorderEdge> border;
    int end = MeshTopology::kNone;
    for (int side = start; needsHem(side);) {
      isHemmed[side] = 1;
      const size_t next = nextCorner(side);
      const int from = int(corners[side]);
      const int to = int(corners[next]);
      const Uv slope = uvSlope(mesh_, from, to, int(corners[nextCorner(next)]));
      border.push_back({{from, from, to, to}, {slope.u * radius, slope.v * radius}});
      end = weldedAt(next);
      for (const int onward : sidesFrom[end]) side = needsHem(onward) ? onward : side;
    }
    // Triangles that face different ways leave a border that does not close.
    if (end != weldedAt(start)) continue;
    const auto direction = [&](const Segment& side) {
      return normalize(mesh_.positions[side.to] - mesh_.positions[side.from]);
    };
    Segment* last = &border.back().segment;
    for (BorderEdge& edge : border) {
      if (dot(direction(*last), direction(edge.segment)) > kCornerCosine) {
        last->after = edge.segment.to;
        edge.segment.before = last->from;
      }
      last = &edge.segment;
    }
    hem_.add(border, mesh_);
  }
}

void SmoothSurface::write(const Cloth& cloth, const Mesh& plain, std::span<const uint8_t> sewn) {
  mesh_.origin = plain.origin;
  std::ranges::copy(plain.positions, mesh_.positions.begin());
  std::ranges::copy(plain.normals, mesh_.normals.begin());
  CurveLimits limits{.lowest = float(plain.bounds().min.y)};
  if (!sewn.empty()) {
    for (size_t vertex = 0; vertex < sewn.size(); ++vertex)
      freedom_[vertex] = float(1 - sewn[vertex]);
    interpolate<float>(freedom_);
    limits.freedom = freedom_;
  }
  grid_.write(limits, mesh_);
  hem_.write(hemRadiusOf(cloth), limits, mesh_);
}

}  // namespace cg
