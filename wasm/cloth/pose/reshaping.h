// Changes the rest shape of a cloth that lives: by the scale of its first joint, which may be
// uneven or a mirror, and by morph targets. The particles go along, so that a change gives them no
// speed.
#pragma once

#include <span>
#include <vector>

#include "cloth/cloth_body.h"
#include "cloth/pose/skinning.h"

namespace cg {

struct ShapeState {
  Joint stretch = kRestJoint;  ///< what the first joint does besides moving and turning
  std::vector<Vec3> morph{};   ///< m for each particle, before the stretch; empty for none

  [[nodiscard]] bool isMirrored() const { return stretch.determinant() < 0; }
  /// The masses and the tethers that follow from it are hashed.
  void visit(StateArchive& archive) { archive.unhashed(stretch, morph); }
};

/// The stretch that a cloth should take up for this first joint, if it is not the one that it has.
std::optional<Joint> findNewStretch(const Joint& joint, const ShapeState& state);

/// Once it is made, nothing here allocates.
class Reshaping {
 public:
  /// The cloth must still have its first shape. All must outlive it.
  Reshaping(ClothBody& body, Skin& skin, SkinningState& skinning, ShapeState& state);

  /// For these two the joints must be active.
  void setStretch(const Joint& stretch);
  /// Takes metres for each vertex, from the shape that the cloth was made with.
  void setMorph(std::span<const Vec3> offsets);
  /// Gives the solver the state's shape.
  void updateRest();
  /// Changes with each call of that.
  [[nodiscard]] int revision() const { return revision_; }

 private:
  void updateRestAndTethers();
  [[nodiscard]] float areaOf(std::span<const Vec3> points) const;

  ClothBody& body_;
  Skin& skin_;
  SkinningState& skinning_;
  ShapeState& state_;
  ClothDesc first_;
  ClothDesc next_;  ///< scratch
  int revision_ = 0;
};

}  // namespace cg
