// A cloth's edges against a solid's edges, and its triangles against the solid's corners. They are
// only for what is sharp or thin beside the cloth's spacing.
#pragma once

#include "contact/moving_solid.h"
#include "contact/surface.h"
#include "contact/work.h"

namespace cg {

/// Up to four of a surface's edges or triangles, in a solid's own axes.
class FeatureContacts {
 public:
  using Features = std::array<const Feature*, kLanes>;

  FeatureContacts(Surface& surface, const MovingSolid& solid, SimplexKind kind,
                  std::span<const Surface::Element> four);

  /// Holds them all through the substep.
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] float longestMove() const;  ///< m
  /// m from each to a feature as the substep starts. It is 0 for one that the feature has come
  /// through, twice as far for any other that is behind it, and very far for one that takes no
  /// part.
  [[nodiscard]] Float4 distancesTo(const Feature& feature, WorkAccount& work) const;
  /// Keeps each off its own feature, which may be null. Returns the metres that the nearest had to
  /// spare.
  float solve(const Features& features, float thickness, float friction, WorkAccount& work);

 private:
  /// Where elements pass behind their features, inside the solid.
  struct Past {
    Mask4 lanes{};
    Vec3x4 weights{};
    Float4 depth{};  ///< m
  };

  [[nodiscard]] Past findPast(const Corners4& features, const Vec3x4& outward, Mask4 lanes,
                              WorkAccount& work) const;

  Surface& surface_;
  const MovingSolid& solid_;
  SimplexKind kind_;
  std::span<const Surface::Element> four_;
  Mask4 takesPart_;
  Packet world_;
  Packet local_;
};

}  // namespace cg
