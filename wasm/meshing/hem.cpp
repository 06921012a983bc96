#include "meshing/hem.h"

#include <algorithm>

namespace cg {
namespace {

/// A border is cut into at least this many steps, unless that takes more than the most for an edge.
constexpr int kSmoothSteps = 360;
constexpr int kMaxStepsInEdge = 6;

/// Splits the triangle that has the side `from`, `to` at a `middle` vertex of that side.
[[gnu::cold]] void splitSide(int from, int middle, int to, Mesh& mesh) {
  for (size_t corner = mesh.indices.size(); corner-- > 0;) {
    const size_t next = nextCorner(corner);
    if (int(mesh.indices[corner]) != from || int(mesh.indices[next]) != to) continue;
    mesh.indices[next] = middle;
    return mesh.addTriangle(middle, to, int(mesh.indices[nextCorner(next)]));
  }
}

}  // namespace

[[gnu::cold]] void Hem::add(std::span<const BorderEdge> border, Mesh& mesh) {
  const int edges = int(border.size());
  const int steps = std::min((kSmoothSteps + edges - 1) / edges, kMaxStepsInEdge);
  const int first = int(mesh.uvs.size());
  const auto at = [&](int edge, int step) {
    const int wrapped = (edge + edges) % edges;
    if (step == 0) return border[wrapped].segment.from;
    return step == steps ? border[wrapped].segment.to : first + wrapped * (steps - 1) + step - 1;
  };
  for (int edge = 0; edge < edges; ++edge) {
    curve_.add(border[edge].segment, steps, mesh);
    for (int step = 1; step < steps; ++step) {
      splitSide(at(edge, step - 1), at(edge, step), at(edge, steps), mesh);
    }
  }
  const int rows = int(section_.size());
  for (int edge = 0; edge < edges; ++edge) {
    // Where the UVs have a seam, two rings stand in one place.
    const bool carriesOn = edge > 0 && at(edge - 1, steps) == at(edge, 0);
    for (int step = carriesOn ? 1 : 0; step <= steps; ++step) {
      addRing(step > 0 ? at(edge, step - 1) : at(edge - 1, steps - 1), at(edge, step),
              step < steps ? at(edge, step + 1) : at(edge + 1, 1), border[edge].inward, mesh);
      for (int row = 1; step > 0 && row < rows; ++row) {
        const int here = rings_.back().first + row;
        mesh.addQuad(here - rows - 1, here - rows, here, here - 1);
      }
    }
  }
}

[[gnu::cold]] void Hem::addRing(int before, int vertex, int after, Uv inward, Mesh& mesh) {
  rings_.push_back({before, vertex, after, int(mesh.uvs.size())});
  const auto [u, v] = mesh.uvs[vertex];
  for (const HemRow& row : section_) {
    mesh.addVertex({u + inward.u * row.inset, v + inward.v * row.inset});
  }
}

void Hem::write(float radius, const CurveLimits& limits, Mesh& mesh) const {
  curve_.write(limits, mesh);
  Vec3* positions = mesh.positions.data();
  Vec3* normals = mesh.normals.data();
  for (const auto [before, vertex, after, first] : rings_) {
    const Float4 edge = toPoint(positions[vertex]);
    const Float4 outward = toPoint(normals[vertex]);
    // At a corner this is the bisector, however long the two sides' steps are.
    const Float4 in = edge - toPoint(positions[before]);
    const Float4 out = toPoint(positions[after]) - edge;
    const Float4 along = in * sqrt(dot(out, out)) + out * sqrt(dot(in, in));
    const Float4 downward = toPoint(normalize(cross(fromPoint(along), normals[vertex])));
    const float size = radius * limits.freedomOf(vertex);
    int index = first;
    for (const HemRow& row : section_) {
      storePoint(positions[index], edge + (outward * row.out + downward * row.down) * size);
      storePoint(normals[index++], outward * row.normalOut + downward * row.normalDown);
    }
  }
}

}  // namespace cg
