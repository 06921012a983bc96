// Draws a sheet or a mesh: as a grid while it is a whole sheet, and otherwise as triangles, which a
// proxy may carry.
#pragma once

#include <optional>
#include <span>

#include "cloth/cloth.h"
#include "geometry/adjacency.h"
#include "meshing/grid_surface.h"
#include "meshing/pose_correction.h"
#include "meshing/proxy_surface.h"
#include "meshing/triangle_surface.h"
#include "world/mesher.h"

namespace cg {

class ClothMesher final : public Mesher {
 public:
  /// For a sheet.
  explicit ClothMesher(const Cloth& cloth);
  /// For a mesh, with the caller's own triangles. `uvs` has two for each vertex, or is empty. So
  /// are the `bindings`, unless the cloth is a proxy.
  ClothMesher(const Cloth& cloth, const MeshSource& source, std::span<const float> uvs,
              SourceShading shading, std::vector<Binding> bindings);

  /// Call it once the cloth has been prepared to tear, and before it does.
  void prepareToBeCut() override;
  void prepareToBeStitched() override;
  void shadeSeam(const Stitch& stitch, Mesher& other) override;
  void write(float blend) override;
  [[nodiscard]] const Mesh& mesh() const override { return mesh_; }
  /// The joints that a mesh is drawn against from now on, for the caller to write. The cloth's
  /// posing must have been prepared.
  [[nodiscard]] std::span<Joint> editShownPose(const Environment& environment);

  /// Call it once the cloth has taken these offsets.
  void morph(std::span<const Vec3> offsets);

  [[nodiscard]] CgTornMesh tornMesh() const;
  /// Null unless the cloth is a proxy.
  [[nodiscard]] const ProxySurface* carried() const { return carried_ ? &*carried_ : nullptr; }

 private:
  void hashShown(Hash& hash) override {
    if (correction_) correction_->hashShown(hash);
  }
  void makeTriangles();
  /// Takes up the cloth's tears, and whether it is mirrored.
  void layOut();
  void writeCarried(float blend);
  /// Gives a vertex, and all that are welded to it, a place in the world and a normal.
  void setVertex(int vertex, Vec3d position, Vec3 normal);

  const Cloth& cloth_;
  Mesh mesh_;
  std::optional<GridSurface> grid_;
  std::optional<TriangleSurface> triangles_;
  std::optional<ShadingFrames> frames_;
  std::optional<ProxySurface> carried_;
  std::optional<PoseCorrection> correction_;
  bool readyToTear_ = false;
  bool isFlipped_ = false;  ///< its triangles face the other way, as a mirrored cloth's do
  std::optional<Adjacency> verticesAt_;  ///< for each particle of a mesh that is stitched
  int tearRevision_ = 0;                 ///< that the triangles were laid out for
};

}  // namespace cg
