#include "meshing/proxy_surface.h"

#include <algorithm>
#include <utility>

#include "meshing/torn_binding.h"

namespace cg {
namespace {

[[gnu::always_inline]] inline Float4 unitOf(Float4 vector) {
  const Float4 squares = vector * vector;
  const Float4 pairs = squares + rotateLanes<2>(squares);
  return vector / sqrt(pairs + rotateLanes<1>(pairs) + kTinySquare);
}

/// It holds the lists by their addresses, which a store might otherwise be taken to change.
struct VertexWriter {
  Vec3* positions;
  Vec3* normals;
  Float4* tangents;
  const Float4* firstTangents;  ///< null for none
  Float4 handedness;            ///< in its last lane

  [[gnu::always_inline]] void shade(int vertex, const Frame& frame, const Vec3& normal) const {
    storePoint(normals[vertex], unitOf(frame.rotate(normal)));
    if (firstTangents == nullptr) return;
    const Float4 tangent = firstTangents[vertex];
    tangents[vertex] = unitOf(frame.rotate(fromPoint(tangent))) + tangent * handedness;
  }
};

}  // namespace

[[gnu::cold]] ProxySurface::ProxySurface(const Cloth& cloth, const MeshSource& source,
                                         std::vector<Binding> bindings, SourceShading shading)
    : cloth_(cloth),
      whole_(std::move(bindings)),
      first_(whole_.size()),
      tangents_(shading.tangents.size() / 4),
      wholeIndices_(source.indices.begin(), source.indices.end()),
      riders_(whole_.size()),
      points_(cloth.body().topology(), cloth.solver().grid()),
      frames_(cloth),
      bulges_(1 + cloth.body().topology().edges.size()),
      joints_(cloth.posing().skin().joints) {
  std::ranges::copy(shading.tangents, reinterpret_cast<float*>(tangents_.data()));
  for (int vertex = 0; vertex < int(whole_.size()); ++vertex) {
    first_[vertex] = toFloat(source.positions[vertex] - cloth.posing().skin().origin);
    const float* normal = &shading.normals[3 * size_t(vertex)];
    riders_[vertex].normal = {normal[0], normal[1], normal[2]};
    const bool isPinned = !source.pinWeights.empty() && source.pinWeights[vertex] == 1;
    if (isPinned || cloth.body().vertexMap().isLoose(vertex))
      pinned_.push_back({vertex, source.influenceOn(vertex)});
  }
  shape_ = first_;
  firstIndex_.reserve(wholeIndices_.size() / 3 + 1);
}

[[gnu::cold]] void ProxySurface::morph(std::span<const Vec3> offsets) {
  for (size_t vertex = 0; vertex < shape_.size(); ++vertex) {
    shape_[vertex] = first_[vertex] + offsets[vertex];
  }
  shapeRevision_ = -1;
}

[[gnu::cold]] void ProxySurface::bind() {
  const std::optional<Tearing>& tearing = cloth_.tears().tearing();
  const std::vector<Vec3>& particles = cloth_.posing().skin().shape;
  const MeshTopology& topology = cloth_.body().topology();
  const bool isTorn = tearing && !tearing->isWhole();
  frames_.bind();
  for (size_t vertex = 0; vertex < riders_.size(); ++vertex) {
    auto& [binding, bulges, offset, normal] = riders_[vertex];
    binding = whole_[vertex];
    offset = shape_[vertex];
    if (binding.particles[0] == MeshTopology::kNone) continue;
    if (isTorn) binding = keepOneSide(binding, topology, *tearing);
    for (int corner = 0; corner < 3; ++corner) {
      const int particle = binding.particles[corner];
      offset -= particles[particle] * binding.weights[corner];
      bulges[corner] = 1 + topology.edgeBetween(particle, binding.particles[(corner + 1) % 3]);
    }
  }
}

[[gnu::cold]] void ProxySurface::layOut(Mesh& mesh) {
  bind();
  const Damage& damage = cloth_.tears().damage();
  const auto holds = [&](uint32_t from, uint32_t to) {
    const int a = riders_[from].binding.particles[0];
    const int b = riders_[to].binding.particles[0];
    if (cloth_.tears().breaks().empty() || std::min(a, b) == MeshTopology::kNone) return true;
    return frames_.hasFrame(a) && areJoined(a, b, cloth_.body().topology(), damage);
  };
  firstIndex_.clear();
  mesh.clear(riders_.size());
  for (size_t first = 0; first < wholeIndices_.size(); first += 3) {
    firstIndex_.push_back(mesh.indices.size());
    const uint32_t* vertex = &wholeIndices_[first];
    bool isWhole = true;
    for (int side = 0; side < 3; ++side) isWhole &= holds(vertex[side], vertex[(side + 1) % 3]);
    if (isWhole) mesh.addTriangle(int(vertex[0]), int(vertex[1]), int(vertex[2]));
  }
  firstIndex_.push_back(mesh.indices.size());
}

void ProxySurface::findBulges(const Frame* frames) {
  const std::vector<Vec3>& shape = cloth_.posing().skin().shape;
  Float4* bulge = &bulges_[1];
  for (const auto [a, b] : cloth_.body().topology().edges) {
    const Vec3 half = (shape[b] - shape[a]) * 0.5F;
    const Float4 whole = frames[a].rotate(half) - frames[b].rotate(half);
    const Float4 chord = frames[b].origin - frames[a].origin;
    *bulge++ = whole - chord * (dot(whole, chord) / (dot(chord, chord) + kTinySquare));
  }
}

void ProxySurface::write(Mesh& mesh) {
  if (std::exchange(shapeRevision_, cloth_.shapeRevision()) != cloth_.shapeRevision()) bind();
  const Frame* frames = frames_.update(points_.points()).data();
  findBulges(frames);
  const Float4* bulges = bulges_.data();
  const Rider* riders = riders_.data();
  const VertexWriter writer{mesh.positions.data(), mesh.normals.data(), mesh.tangents.data(),
                            tangents_.empty() ? nullptr : tangents_.data(),
                            Float4{0, 0, 0, cloth_.shape().isMirrored() ? -1.0F : 1.0F}};
  for (int vertex = 0, count = int(riders_.size()); vertex < count; ++vertex) {
    const auto& [binding, sides, offset, normal] = riders[vertex];
    const auto [a, b, c] = binding.particles;
    if (a == MeshTopology::kNone) continue;
    const Float4 u = splat(binding.weights[0]);
    const Float4 v = splat(binding.weights[1]);
    const Float4 w = splat(binding.weights[2]);
    const Frame frame = frames[a] * u + frames[b] * v + frames[c] * w;
    const Float4 bulge =
        (bulges[sides[0]] * v + bulges[sides[2]] * w) * u + bulges[sides[1]] * v * w;
    storePoint(writer.positions[vertex], frame.apply(offset) + bulge);
    writer.shade(vertex, frame, normal);
  }
  for (const auto& [vertex, influence] : pinned_) {
    const int particle = whole_[vertex].particles[0];
    const bool isRiding = particle != MeshTopology::kNone;
    if (isRiding && !cloth_.posing().isPosedPin(particle)) continue;
    Frame frame = joints_[influence.joints[0]];
    if (influence.weights[1] > 0) {
      frame = frame * splat(influence.weights[0]);
      for (int rank = 1; rank < 4; ++rank) {
        frame = frame + joints_[influence.joints[rank]] * splat(influence.weights[rank]);
      }
    }
    storePoint(writer.positions[vertex], frame.apply(shape_[vertex]));
    if (!isRiding) writer.shade(vertex, frame, riders[vertex].normal);
  }
}

}  // namespace cg
