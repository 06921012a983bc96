// Draws a sheet or a mesh: as a grid while it is a whole sheet, and otherwise as triangles.
#pragma once

#include <optional>
#include <span>

#include "cloth/cloth.h"
#include "geometry/adjacency.h"
#include "meshing/grid_surface.h"
#include "meshing/pose_correction.h"
#include "meshing/triangle_surface.h"
#include "world/mesher.h"

namespace cg {

class ClothMesher final : public Mesher {
 public:
  /// For a sheet.
  explicit ClothMesher(const Cloth& cloth);
  /// For a mesh, with the caller's own triangles. `uvs` has two for each vertex, or is empty.
  ClothMesher(const Cloth& cloth, std::span<const uint32_t> indices, std::span<const float> uvs,
              SourceShading shading);

  /// Call it once the cloth has been prepared to tear, and before it does.
  void prepareToBeCut() override;
  void prepareToBeStitched() override;
  void shadeSeam(const Stitch& stitch, Mesher& other) override;
  void write(float blend) override;
  [[nodiscard]] const Mesh& mesh() const override { return mesh_; }
  /// The joints that a mesh is drawn against from now on, for the caller to write. The cloth's
  /// posing must have been prepared.
  [[nodiscard]] std::span<Joint> editShownPose(const Environment& environment);

  /// Empty for a sheet that has never been able to tear.
  [[nodiscard]] const std::optional<TriangleSurface>& triangles() const { return triangles_; }

 private:
  void hashShown(Hash& hash) override {
    if (correction_) correction_->hashShown(hash);
  }
  void makeTriangles();
  /// Gives a vertex, and all that are welded to it, a place in the world and a normal.
  void setVertex(int vertex, Vec3d position, Vec3 normal);

  const Cloth& cloth_;
  Mesh mesh_;
  std::optional<GridSurface> grid_;
  std::optional<TriangleSurface> triangles_;
  std::optional<ShadingFrames> frames_;
  std::optional<PoseCorrection> correction_;
  bool readyToTear_ = false;
  std::optional<Adjacency> verticesAt_;  ///< for each particle of a mesh that is stitched
  int tearRevision_ = 0;                 ///< that the triangles were laid out for
};

}  // namespace cg
