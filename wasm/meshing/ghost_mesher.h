// Draws a ghost: its cloth, the crown that closes it, the rolled hem, and the shade in its folds.
#pragma once

#include <span>
#include <vector>

#include "ghost/ghost.h"
#include "meshing/crown.h"
#include "meshing/fold_occlusion.h"
#include "meshing/hem.h"
#include "world/mesher.h"

namespace cg {

class GhostMesher final : public Mesher {
 public:
  explicit GhostMesher(const Ghost& ghost)
      : ghost_(ghost),
        surface_(ghost.solver().grid(), ghostV(ghost.options().rings()), mesh_),
        crown_(surface_, mesh_),
        hem_(surface_.grid(), mesh_),
        occlusion_(mesh_.positions.size()) {
    mesh_.shrinkToFit();
  }

  void write(float blend) override {
    surface_.write(ghost_.solver().state(), blend, mesh_);
    const float scale = ghost_.scale().length;
    crown_.write(surface_, kHeadRadius * scale, mesh_);
    hem_.write(surface_, ghost_.options().hemRadius() * scale, mesh_);
    computeFoldOcclusion(surface_, occlusion_);
    hem_.copyOcclusion(surface_, occlusion_);
  }

  [[nodiscard]] const Mesh& mesh() const override { return mesh_; }
  /// A value for each vertex of the mesh. See fold_occlusion.h.
  [[nodiscard]] std::span<const float> foldOcclusion() const { return occlusion_; }

 private:
  const Ghost& ghost_;
  Mesh mesh_;
  GridSurface surface_;
  Crown crown_;
  Hem hem_;
  std::vector<float> occlusion_;
};

}  // namespace cg
