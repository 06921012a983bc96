#include "meshing/shading_frames.h"

#include <algorithm>
#include <utility>

#include "geometry/topology.h"

namespace cg {
namespace {

/// Normals that are within 2° are the same.
constexpr float kSameCosine = 0.9994F;
/// A normal that is over 60° from its triangles' is taken to be stale, as after an edit of the
/// positions.
constexpr float kStaleCosine = 0.5F;

Vec3 unitAt(std::span<const float> values, size_t first) {
  return normalize(Vec3{values[first], values[first + 1], values[first + 2]});
}

}  // namespace

bool ShadingFrames::areNeeded(SourceShading source, const Mesh& mesh) {
  const auto differs = [&](uint32_t vertex) {
    return dot(unitAt(source.normals, 3 * size_t(vertex)), mesh.normals[vertex]) < kSameCosine;
  };
  return !source.tangents.empty() ||
         (!source.normals.empty() && std::ranges::any_of(mesh.indices, differs));
}

[[gnu::cold]] ShadingFrames::ShadingFrames(SourceShading source, std::span<const int> particleOf,
                                           const Mesh& mesh)
    : vertices_(particleOf.size()), sums_(particleOf.size()) {
  // Each particle's groups are a linked list.
  std::vector<int> newestGroup(particleOf.size(), MeshTopology::kNone);
  std::vector<int> olderGroup(newestGroup);
  for (size_t index = 0; index < vertices_.size(); ++index) {
    Vertex& vertex = vertices_[index];
    vertex.group = int(index);
    vertex.rest = mesh.positions[index];
    vertex.normal =
        source.normals.empty() ? mesh.normals[index] : unitAt(source.normals, 3 * index);
    if (!source.tangents.empty()) {
      vertex.tangent = unitAt(source.tangents, 4 * index);
      vertex.handedness = source.tangents[4 * index + 3];
    }
    const int particle = particleOf[index];
    if (particle == MeshTopology::kNone) continue;
    constexpr int kMaxCompared = 32;  // which keeps a hub of many hard edges from taking n² time
    int group = newestGroup[particle];
    for (int tries = 0; group != MeshTopology::kNone && tries < kMaxCompared; ++tries) {
      if (dot(vertices_[group].normal, vertex.normal) > kSameCosine) vertex.group = group;
      group = olderGroup[group];
    }
    if (vertex.group == int(index))
      olderGroup[index] = std::exchange(newestGroup[particle], int(index));
  }
  bind(mesh);
}

template <class Visit>
void ShadingFrames::forEachTriangle(const Mesh& mesh, Visit visit) const {
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    const uint32_t* corner = &mesh.indices[first];
    if (std::max({corner[0], corner[1], corner[2]}) >= vertices_.size()) continue;
    visit(int(corner[0]), int(corner[1]), int(corner[2]));
  }
}

template <class PlaceOf>
void ShadingFrames::sumNormals(const Mesh& mesh, PlaceOf placeOf) {
  std::ranges::fill(sums_, Vec3{});
  forEachTriangle(mesh, [&](int a, int b, int c) {
    const Vec3 normal = cross(placeOf(b) - placeOf(a), placeOf(c) - placeOf(a));
    for (const int corner : {a, b, c}) sums_[vertices_[corner].group] += normal;
  });
}

/// All its axes are zero if the group has no area.
template <class PlaceOf>
Affine<float> ShadingFrames::frameOf(int group, PlaceOf placeOf) const {
  const Vec3 normal = normalize(sums_[group]);
  const Vec3 across = normalize(cross(normal, placeOf(vertices_[group].towards) - placeOf(group)));
  return {cross(across, normal), across, normal, {}};
}

[[gnu::cold]] void ShadingFrames::bind(const Mesh& mesh) {
  const auto restOf = [&](int vertex) { return vertices_[vertex].rest; };
  // Under shear, the edge that is nearest to the tangent turns as the texture does.
  const auto alignment = [&](int group, int other) {
    const Vec3 edge = normalize(restOf(other) - restOf(group));
    return dot(edge, edge) + std::abs(dot(edge, vertices_[group].tangent));
  };
  for (Vertex& vertex : vertices_) vertex.towards = vertex.group;
  forEachTriangle(mesh, [&](int a, int b, int c) {
    for (const int corner : {a, b, c}) {
      const int group = vertices_[corner].group;
      int& towards = vertices_[group].towards;
      for (const int other : {a, b, c}) {
        if (alignment(group, other) > alignment(group, towards)) towards = other;
      }
    }
  });
  sumNormals(mesh, restOf);
  for (Vertex& vertex : vertices_) {
    const Affine<float> frame = frameOf(vertex.group, restOf);
    const auto inFrame = [&](Vec3 v) {
      return Vec3{dot(v, frame.x), dot(v, frame.y), dot(v, frame.z)};
    };
    vertex.normalInFrame = inFrame(vertex.normal);
    if (vertex.normalInFrame.z < kStaleCosine) vertex.normalInFrame = {};
    vertex.tangentInFrame = inFrame(vertex.tangent);
  }
}

void ShadingFrames::write(float handedness, Mesh& mesh) {
  const auto placeOf = [&](int vertex) { return mesh.positions[vertex]; };
  const auto isUnit = [](Vec3 vector) { return dot(vector, vector) > 0.9F; };
  sumNormals(mesh, placeOf);
  for (size_t index = 0; index < vertices_.size(); ++index) {
    const Vertex& vertex = vertices_[index];
    Affine<float> frame = frameOf(vertex.group, placeOf);
    frame.y = frame.y * handedness;
    const Vec3 normal = frame.rotate(vertex.normalInFrame);
    if (isUnit(normal)) mesh.normals[index] = normal;
    if (mesh.tangents.empty()) continue;
    const Vec3 turned = frame.rotate(vertex.tangentInFrame);
    const auto [x, y, z] = isUnit(turned) ? turned : vertex.tangent;
    mesh.tangents[index] = Float4{x, y, z, vertex.handedness * handedness};
  }
}

}  // namespace cg
