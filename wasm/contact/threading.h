// The way out for cloth that a capsule runs through, as a leg through a skirt. The nearest way out
// is a different one for each particle round the hole, so the cloth would stay threaded. Instead
// they are all given one way: across the capsule towards their pin, which takes the hole out by the
// hem, or with no pin along the capsule to its nearer end.
#pragma once

#include <optional>

#include "contact/moving_solid.h"
#include "contact/surface.h"
#include "contact/work.h"

namespace cg {

struct Threading {
  const Collider* collider;
  Vec3 hole;     ///< in the cloth's rest shape
  float reach;   ///< m from there, of the cloth that is led out
  Vec3 wayOut;   ///< in the capsule's axes
  float height;  ///< m along that, at which the capsule ends

  /// Which of a leaf's points are led out.
  [[nodiscard]] Mask4 leads(const Surface& surface, int leaf) const;
};

/// m past each end of its core that a capsule is searched. Where two capsules meet, as at a wrist,
/// cloth lodges between their cores, because each cap pushes it into the other.
inline float capDepth(const Shape& capsule) { return 0.7F * capsule.minRadius(); }

/// Looks among one leaf's triangles, in a surface that is loaded.
std::optional<Threading> findThreading(const Surface& surface, int leaf, const MovingSolid& capsule,
                                       WorkAccount& work);

}  // namespace cg
