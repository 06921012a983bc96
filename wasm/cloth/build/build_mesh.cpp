#include "cloth/build/build_mesh.h"

#include <vector>

#include "cloth/build/quads.h"
#include "cloth/constraints/geodesics.h"
#include "geometry/weld.h"

namespace cg {
namespace {

constexpr float kWeldTolerance = 1e-3F;  // fraction of the mean edge
constexpr float kMinMeanEdge = 1e-5F;    // m
/// A particle has at least this fraction of the mean mass. One far lighter than its neighbours
/// would pass no load on to them.
constexpr float kMinMassFraction = 0.2F;
constexpr float kHalfWeightFrequency = 24;  // rad/s, of the spring for a pin weight of one half

/// The middle of the vertices that are used. Floats are most precise round the origin.
Vec3d centreOf(const MeshSource& source) {
  Vec3d sum;
  for (const uint32_t vertex : source.indices) sum += source.positions[vertex];
  return sum * (1.0 / double(source.indices.size()));
}

float meanEdge(std::span<const Vec3> points, std::span<const uint32_t> indices) {
  double sum = 0;
  for (size_t corner = 0; corner < indices.size(); ++corner) {
    const size_t next = corner % 3 == 2 ? corner - 2 : corner + 1;
    sum += length(points[indices[next]] - points[indices[corner]]);
  }
  return float(sum / double(indices.size()));
}

/// Makes a particle for each group of welded vertices that is in a triangle with three distinct
/// corners.
[[gnu::cold]] void makeParticles(const MeshSource& source, std::span<const Vec3> points,
                                 float tolerance, ClothBuild& build) {
  const std::vector<int> weldedTo = weld(points, tolerance);
  std::vector<Triangle> triangles;
  triangles.reserve(source.indices.size() / 3);
  std::vector<uint8_t> used(points.size());
  for (size_t first = 0; first < source.indices.size(); first += 3) {
    const int a = weldedTo[source.indices[first]];
    const int b = weldedTo[source.indices[first + 1]];
    const int c = weldedTo[source.indices[first + 2]];
    if (a == b || b == c || c == a) continue;
    triangles.push_back({a, b, c});
    used[a] = used[b] = used[c] = 1;
  }
  std::vector<Vec3>& rest = build.cloth.rest;
  std::vector<int>& particleOf = build.vertexMap.particles;
  particleOf.assign(points.size(), MeshTopology::kNone);
  for (int vertex = 0; vertex < int(points.size()); ++vertex) {
    if (used[vertex] != 0) {
      particleOf[vertex] = int(rest.size());
      rest.push_back(points[vertex]);
      build.vertexMap.vertices.push_back(vertex);
    }
    particleOf[vertex] = particleOf[weldedTo[vertex]];
    if (particleOf[vertex] == MeshTopology::kNone) {
      build.vertexMap.loose.push_back({vertex, source.positions[vertex]});
    }
  }
  for (Triangle& corners : triangles) {
    for (int& corner : corners) corner = particleOf[corner];
  }
  build.cloth.grid = {.rows = 1, .columns = int(rest.size()), .polar = false};
  build.topology.emplace(int(rest.size()), triangles);
}

/// Renumbers the particles row by row if they make a grid, which then has a sheet's links.
[[gnu::cold]] void adoptGrid(ClothBuild& build) {
  const std::optional<FoundGrid> found = findGrid(*build.topology, build.cloth.rest);
  if (!found) return;
  const std::vector<Vec3> rest = build.cloth.rest;
  const std::vector<int> vertexOf = build.vertexMap.vertices;
  std::vector<int> renumbered(rest.size());
  for (int particle = 0; particle < int(rest.size()); ++particle) {
    const int old = found->particles[particle];
    renumbered[old] = particle;
    build.cloth.rest[particle] = rest[old];
    build.vertexMap.vertices[particle] = vertexOf[old];
  }
  for (int& particle : build.vertexMap.particles) {
    if (particle != MeshTopology::kNone) particle = renumbered[particle];
  }
  std::vector<Triangle> triangles = std::move(build.topology->triangles);
  for (Triangle& corners : triangles) {
    for (int& corner : corners) corner = renumbered[corner];
  }
  build.cloth.grid = found->grid;
  build.topology.emplace(int(rest.size()), triangles);
}

/// Each particle has the mass of a third of the triangles round it. False if all that comes to
/// nothing.
bool computeMasses(const MeshTopology& topology, ClothDesc& desc) {
  std::vector<float> mass(desc.rest.size());
  double total = 0;
  for (const auto [a, b, c] : topology.triangles) {
    const Vec3 twiceArea = cross(desc.rest[b] - desc.rest[a], desc.rest[c] - desc.rest[a]);
    const float third = kFabricDensity * float(length(toDouble(twiceArea))) / 6;
    for (const int corner : {a, b, c}) mass[corner] += third;
    total += 3 * third;
  }
  const float minMass = kMinMassFraction * float(total / double(mass.size()));
  if (!(minMass > 1e-15F)) return false;
  for (float& each : mass) each = 1 / std::max(each, minMass);
  desc.inverseMass = std::move(mass);
  return true;
}

/// A link along each edge, and one across it between the corners that face it. Both diagonals of a
/// quad are shear links: held rigid, cloth folds like paper.
[[gnu::cold]] std::vector<LinkEnds> listLinks(const MeshTopology& topology, const Quads& quads) {
  std::vector<LinkEnds> links;
  links.reserve(2 * topology.edges.size());
  for (int edge = 0; edge < int(topology.edges.size()); ++edge) {
    const auto [a, b] = topology.edges[edge];
    const std::span<const int> faces = topology.trianglesOn[edge];
    const bool inQuad = quads.isDiagonal(edge);
    links.push_back({a, b, inQuad ? LinkKind::Shear : LinkKind::Stretch});
    for (size_t face = 1; face < faces.size(); ++face) {
      const int left = topology.opposite(faces[face - 1], edge);
      const int right = topology.opposite(faces[face], edge);
      if (topology.edgeBetween(left, right) != MeshTopology::kNone) continue;
      links.push_back({left, right, inQuad ? LinkKind::Shear : LinkKind::Bend});
    }
  }
  return links;
}

/// In half of a cell, the longest side is the diagonal and the next is the cell's length.
float meanMiddleSide(const MeshTopology& topology, std::span<const Vec3> rest) {
  double sum = 0;
  for (const auto [a, b, c] : topology.triangles) {
    const float ab = length(rest[b] - rest[a]);
    const float bc = length(rest[c] - rest[b]);
    sum += std::clamp(length(rest[a] - rest[c]), std::min(ab, bc), std::max(ab, bc));
  }
  return float(sum / double(topology.triangles.size()));
}

[[gnu::cold]] void addLinks(ClothBuild& build) {
  const MeshTopology& topology = *build.topology;
  ClothDesc& desc = build.cloth;
  const Quads quads(topology, desc.rest);
  if (desc.grid.rows == 1) build.setup.links = listLinks(topology, quads);
  double sum = 0;
  for (int edge = 0; edge < int(topology.edges.size()); ++edge) {
    const auto [a, b] = topology.edges[edge];
    if (!quads.isDiagonal(edge)) sum += length(desc.rest[b] - desc.rest[a]);
  }
  desc.particleDiameter = float(sum / double(topology.edges.size() - quads.count()));
  desc.cellLength = meanMiddleSide(topology, desc.rest);
  desc.triangular = 1 - float(2 * quads.count()) / float(topology.triangles.size());
}

/// Welded vertices take the greatest pin weight among them.
[[gnu::cold]] void addPinsAndSprings(const MeshSource& source, ClothBuild& build) {
  std::vector<float> weights(build.cloth.rest.size());
  for (size_t vertex = 0; vertex < source.pinWeights.size(); ++vertex) {
    const int particle = build.vertexMap.particles[vertex];
    if (particle == MeshTopology::kNone) continue;
    weights[particle] = std::max(weights[particle], source.pinWeights[vertex]);
  }
  for (size_t particle = 0; particle < weights.size(); ++particle) {
    const float weight = weights[particle];
    if (weight == 1) build.setup.pins.push_back(int(particle));
    if (weight == 0 || weight == 1) continue;
    build.cloth.memory.resize(weights.size());
    build.cloth.memory[particle] = kHalfWeightFrequency * weight / (1 - weight);
  }
}

void addTethers(ClothBuild& build) {
  std::vector<float> inverseMass = build.cloth.inverseMass;
  for (const int pin : build.setup.pins) inverseMass[pin] = 0;
  build.setup.tethers = findTethers(*build.topology, build.cloth.rest, inverseMass);
}

}  // namespace

[[gnu::cold]] void addSkin(const MeshSource& source, ClothBuild& build) {
  if (source.joints.empty()) return;
  build.skin.joints = source.jointCount;
  build.skin.influences.resize(build.vertexMap.vertices.size());
  for (size_t particle = 0; particle < build.skin.influences.size(); ++particle) {
    build.skin.influences[particle] = source.influenceOn(build.vertexMap.vertices[particle]);
  }
}

[[gnu::cold]] std::optional<ClothBuild> buildMesh(const MeshSource& source) {
  ClothBuild build{};
  const Vec3d origin = build.setup.origin = build.skin.origin = centreOf(source);
  std::vector<Vec3> points(source.positions.size());
  for (size_t vertex = 0; vertex < points.size(); ++vertex) {
    points[vertex] = toFloat(source.positions[vertex] - origin);
  }
  const float edge = meanEdge(points, source.indices);
  if (edge < kMinMeanEdge) return std::nullopt;
  makeParticles(source, points, kWeldTolerance * edge, build);
  adoptGrid(build);
  if (!computeMasses(*build.topology, build.cloth)) return std::nullopt;
  addLinks(build);
  addPinsAndSprings(source, build);
  addSkin(source, build);
  addTethers(build);
  return build;
}

}  // namespace cg
