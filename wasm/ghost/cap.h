// How any cloth lies on a ghost's head. Its middle goes on the crown. The cap is the part that is
// pinned to the head: a band from behind the crown down to the chin, so that the face has no folds.
// A woven grid shears to fit, as a Chebyshev net, whose yarns keep their lengths. Other meshes
// cannot, and are laid by Cassini's projection, which hardly strains a narrower band.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "cloth/solver.h"
#include "geometry/topology.h"
#include "math/quat.h"

namespace cg {

class Cap {
 public:
  /// The side of the cloth that is now uppermost goes outside. Its face is the part along the warp
  /// or the weft that now lies nearest to the level direction `facing`, or that hangs down.
  Cap(const ClothSolver& cloth, const MeshTopology& topology, Vec3 facing);

  [[nodiscard]] int middle() const { return middle_; }
  /// m along the cloth from its middle to its border.
  [[nodiscard]] float inradius() const { return inradius_; }
  /// The particles of that border or, if it has none, the one that is furthest from the middle.
  [[nodiscard]] std::span<const int> border() const { return border_; }
  /// Whether a particle is in the cap of a head of this radius.
  [[nodiscard]] bool holds(int particle, float radius) const {
    return places_[particle].leastRadius <= radius;
  }
  /// From the centre of such a head, whose crown is at +y and whose face looks along +z. If the
  /// head is to be scaled by `width` and `height`, the cloth slides over it to keep its lengths.
  [[nodiscard]] Vec3 directionOf(int particle, float radius, float width = 1,
                                 float height = 1) const;
  /// Where a particle would hang from such a head if the cloth had no folds, in radii from the
  /// centre, and how many radii of cloth are between it and the cap.
  [[nodiscard]] std::pair<Vec3, float> homeOf(int particle, float radius) const;
  /// Turns those axes to how the cloth now lies at its middle.
  [[nodiscard]] Quat findRotation(const ClothSolver& cloth) const;

 private:
  /// Metres along the cloth from its middle, as if it were spread flat.
  struct Place {
    float right;
    float forward;          ///< towards the face
    float leastRadius = 0;  ///< of a head whose cap it is in
  };

  [[nodiscard]] Affine<float> findAxes(const ClothSolver& cloth) const;

  bool isWoven_;
  int middle_ = 0;
  float inradius_ = 0;
  float neighbourhood_ = 0;  ///< m, within which particles tell how the middle lies
  std::vector<int> border_;
  std::vector<Place> places_;
};

}  // namespace cg
