// Draws a ghost: its cloth, the crown that closes it, the rolled hem, and the shade in its folds.
#pragma once

#include <span>
#include <vector>

#include "ghost/ghost.h"
#include "meshing/crown.h"
#include "meshing/fold_occlusion.h"
#include "meshing/ghost_hem.h"
#include "world/mesher.h"

namespace cg {

class GhostMesher final : public Mesher {
 public:
  explicit GhostMesher(const Ghost& ghost)
      : ghost_(ghost),
        surface_(ghost.solver().grid(), ghostV(ghost.options().rings()), mesh_),
        crown_(surface_, mesh_),
        hem_(hemLastRing(surface_, mesh_)),
        occlusion_(mesh_.positions.size()) {
    mesh_.shrinkToFit();
  }

  void write(float blend) override {
    surface_.write(ghost_.solver().state(), blend, mesh_);
    pose_ = ghost_.poseAt(blend);
    crown_.write(surface_, kHeadRadius * pose_.scale, mesh_);
    hem_.write(ghost_.options().hemRadius() * pose_.scale, {}, mesh_);
    computeFoldOcclusion(surface_, occlusion_);
    hem_.interpolate(occlusion_);
    face_ = ghost_.face(blend);
  }

  [[nodiscard]] const Mesh& mesh() const override { return mesh_; }
  /// Both are at the moment that the mesh shows.
  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] const Face& face() const { return face_; }
  /// A value for each vertex of the mesh. See fold_occlusion.h.
  [[nodiscard]] std::span<const float> foldOcclusion() const { return occlusion_; }

 private:
  const Ghost& ghost_;
  Mesh mesh_;
  GridSurface surface_;
  Crown crown_;
  Hem hem_;
  std::vector<float> occlusion_;
  Pose pose_{};
  Face face_{};
};

}  // namespace cg
