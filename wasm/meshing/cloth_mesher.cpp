#include "meshing/cloth_mesher.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "math/scalar.h"
#include "world/stitch.h"

namespace cg {
namespace {

/// From 1 at the first row to 0 at the last, so that a picture hangs upright.
std::vector<float> sheetV(int rows) {
  std::vector<float> v(rows);
  for (int row = 0; row < rows; ++row) v[row] = 1 - float(row) / float(rows - 1);
  return v;
}

}  // namespace

[[gnu::cold]] ClothMesher::ClothMesher(const Cloth& cloth) : cloth_(cloth) {
  const Grid& grid = cloth.solver().grid();
  grid_.emplace(grid, sheetV(grid.rows), mesh_);
  if (cloth.fabric().tears()) prepareToBeCut();
}

[[gnu::cold]] ClothMesher::ClothMesher(const Cloth& cloth, const MeshSource& source,
                                       std::span<const float> uvs, SourceShading shading,
                                       std::vector<Binding> bindings)
    : cloth_(cloth) {
  mesh_.reserve(cloth.body().particleCount(), source.indices.size());
  for (int vertex = 0; vertex < cloth.body().particleCount(); ++vertex) {
    mesh_.addVertex(uvs.empty() ? Uv{} : Uv{uvs[2 * vertex], uvs[2 * vertex + 1]});
    mesh_.normals[vertex] = {0, 1, 0};
  }
  mesh_.indices.assign(source.indices.begin(), source.indices.end());
  if (!shading.tangents.empty()) mesh_.tangents.resize(mesh_.vertexCapacity());
  if (bindings.empty()) {
    makeTriangles();
    ClothMesher::write(1);
    if (ShadingFrames::areNeeded(shading, mesh_))
      frames_.emplace(shading, cloth.body().vertexMap().particles, mesh_);
  } else {
    carried_.emplace(cloth, source, std::move(bindings), shading);
  }
  if (cloth.fabric().tears()) prepareToBeCut();
}

void ClothMesher::makeTriangles() {
  const ClothBody& body = cloth_.body();
  triangles_.emplace(body.topology(), body.solver().desc(), body.vertexMap().particles, mesh_);
}

std::span<Joint> ClothMesher::editShownPose(const Environment& environment) {
  if (!correction_) correction_.emplace(cloth_, environment);
  return correction_->editPose();
}

void ClothMesher::prepareToBeCut() {
  if (readyToTear_) return;
  if (!carried_) {
    if (std::exchange(isFlipped_, false)) mesh_.flipTriangles();
    if (!triangles_) makeTriangles();
    triangles_->reserveForTears(mesh_);
  }
  readyToTear_ = true;
}

[[gnu::cold]] void ClothMesher::morph(std::span<const Vec3> offsets) {
  if (carried_) carried_->morph(offsets);
  invalidate();
}

CgTornMesh ClothMesher::tornMesh() const {
  if (carried_) return carried_->tornMesh();
  return triangles_ ? triangles_->tornMesh() : CgTornMesh{};
}

void ClothMesher::layOut() {
  if (const auto& tearing = cloth_.tears().tearing();
      readyToTear_ && tearing->revision() != tearRevision_) {
    tearRevision_ = tearing->revision();
    carried_ ? carried_->layOut(mesh_) : triangles_->layOut(*tearing, mesh_);
    if (frames_) frames_->bind(mesh_);
    isFlipped_ = false;
    isTorn_ = !tearing->isWhole();
  }
  // A sheet has no inside to show.
  const bool flips = cloth_.body().isMesh() && cloth_.shape().isMirrored();
  if (std::exchange(isFlipped_, flips) != flips) mesh_.flipTriangles();
}

void ClothMesher::writeCarried(float blend) {
  const Posing& posing = cloth_.posing();
  const std::span<Frame> joints = carried_->editJoints();
  for (size_t joint = 0; joint < joints.size(); ++joint) {
    joints[joint] = toFrame(relative(
        correction_ ? correction_->editPose()[joint] : posing.state().jointAt(joint, blend),
        posing.skin().origin, mesh_.origin));
  }
  carried_->write(mesh_);
}

void ClothMesher::write(float blend) {
  const ClothState& cloth = cloth_.solver().state();
  layOut();
  std::ranges::fill(sewn_, 0);
  if (cloth_.isWholeSheet()) return grid_->write(cloth, blend, mesh_);
  mesh_.origin = cloth.originAt(blend);
  const std::span<Float4> points =
      carried_ ? carried_->load(cloth, blend) : triangles_->load(cloth, blend);
  if (correction_) correction_->apply(points, mesh_.origin, blend);
  if (carried_) return writeCarried(blend);
  triangles_->write(cloth_.tears().damage(), frames_ ? &*frames_ : nullptr, isFlipped_ ? -1 : 1,
                    mesh_);
  for (const auto& [vertex, position, influence] : cloth_.body().vertexMap().loose) {
    mesh_.positions[vertex] = toFloat(position - mesh_.origin);
  }
}

const Mesh& ClothMesher::smoothMesh() {
  if (isPlain()) return mesh_;
  if (!smooth_) smooth_ = std::make_unique<SmoothSurface>(cloth_, mesh_);
  if (std::exchange(smoothFrame_, frame()) != frame()) smooth_->write(cloth_, mesh_, sewn_);
  return smooth_->mesh();
}

[[gnu::cold]] void ClothMesher::prepareToBeStitched() {
  sewn_.resize(cloth_.body().particleCount());
  const VertexMap& map = cloth_.body().vertexMap();
  if (verticesAt_ || map.isIdentity()) return;
  verticesAt_.emplace(int(map.vertices.size()), [&](auto add) {
    for (int vertex = 0; vertex < int(map.particles.size()); ++vertex) {
      if (!map.isLoose(vertex)) add(map.particleOf(vertex), vertex);
    }
  });
}

/// Two panels may face either way, so each keeps its own side. Where they meet at a right angle
/// there is no telling which, and the seam is left as a crease. So is one on a proxy, whose
/// particles are not drawn.
[[gnu::cold]] void ClothMesher::shadeSeam(const Stitch& stitch, Mesher& other) {
  if (stitch.body(1).kind() != BodyKind::Cloth || stitch.length() > 0) return;
  auto& second = static_cast<ClothMesher&>(other);
  if (carried_ || second.carried_) return;
  const float closed = cloth_.solver().desc().particleDiameter / 4;  // m
  for (int pair = 0; pair < stitch.pairCount(); ++pair) {
    const int a = stitch.particle(pair, 0);
    const int b = stitch.particle(pair, 1);
    const Vec3d place = mesh_.origin + toDouble(mesh_.positions[a]);
    const Vec3d span = second.mesh_.origin + toDouble(second.mesh_.positions[b]) - place;
    if (!stitch.isWhole(pair) || length(span) > closed) continue;
    const Vec3 own = mesh_.normals[a];
    const Vec3 theirs = second.mesh_.normals[b];
    const float cosine = dot(own, theirs);
    const float weight = smoothstep(0, 0.3F, std::abs(cosine)) * (cosine < 0 ? -1.0F : 1.0F);
    setVertex(a, place + span * 0.5, normalize(own + theirs * weight));
    second.setVertex(b, place + span * 0.5, normalize(theirs + own * weight));
  }
}

[[gnu::cold]] void ClothMesher::setVertex(int vertex, Vec3d position, Vec3 normal) {
  const int particle = cloth_.body().vertexMap().particleOf(vertex);
  for (const int each : verticesAt_ ? (*verticesAt_)[particle] : std::span<const int>(&vertex, 1)) {
    mesh_.positions[each] = toFloat(position - mesh_.origin);
    mesh_.normals[each] = normal;
    sewn_[each] = 1;
  }
}

}  // namespace cg
