#include "meshing/cloth_mesher.h"

#include <utility>

namespace cg {
namespace {

/// From 1 at the first row to 0 at the last, so that a picture hangs upright.
Array<float> sheetV(int rows) {
  Array<float> v(rows);
  for (int row = 0; row < rows; ++row) v[row] = 1 - float(row) / float(rows - 1);
  return v;
}

}  // namespace

ClothMesher::ClothMesher(const ClothBody& body) : body_(body) {
  const Grid& grid = body.cloth().grid();
  grid_.emplace(grid, sheetV(grid.rows), mesh_);
}

ClothMesher::ClothMesher(const ClothBody& body, std::span<const uint32_t> indices,
                         std::span<const float> uvs, SourceShading shading)
    : body_(body) {
  mesh_.reserve(body.particleCount(), indices.size());
  for (int vertex = 0; vertex < body.particleCount(); ++vertex) {
    mesh_.addVertex(uvs.empty() ? Uv{} : Uv{uvs[2 * vertex], uvs[2 * vertex + 1]});
    mesh_.normals[vertex] = {0, 1, 0};
  }
  mesh_.indices.assign(indices.begin(), indices.end());
  makeTriangles();
  ClothMesher::write(1);
  if (!ShadingFrames::areNeeded(shading, mesh_)) return;
  frames_.emplace(shading, body.desc().particleOf, mesh_);
  if (!shading.tangents.empty()) mesh_.tangents.resize(mesh_.vertexCapacity());
}

void ClothMesher::makeTriangles() {
  triangles_.emplace(*body_.topology(), body_.cloth().desc(), body_.desc().particleOf, mesh_);
}

std::span<Joint> ClothMesher::editShownPose(const Environment& environment) {
  if (!correction_) correction_.emplace(body_, environment);
  return correction_->editPose();
}

void ClothMesher::prepare() {
  if (!triangles_ && body_.tearing()) makeTriangles();
  if (body_.tearing() && !std::exchange(readyToTear_, true)) triangles_->reserveForTears(mesh_);
}

void ClothMesher::write(float blend) {
  const ClothState& cloth = body_.cloth().state();
  if (const auto& tearing = body_.tearing(); readyToTear_ && tearing->revision() != tearRevision_) {
    tearRevision_ = tearing->revision();
    triangles_->layOut(*tearing, mesh_);
    if (frames_) frames_->bind(mesh_);
  }
  if (body_.isWholeSheet()) return grid_->write(cloth, blend, mesh_);
  mesh_.origin = cloth.originAt(blend);
  const std::span<Float4> points = triangles_->load(cloth, blend);
  if (correction_) correction_->apply(points, mesh_.origin, blend);
  triangles_->write(body_.damage(), frames_ ? &*frames_ : nullptr, mesh_);
  for (const auto& [vertex, position] : body_.desc().loose) {
    mesh_.positions[vertex] = toFloat(position - mesh_.origin);
  }
}

}  // namespace cg
