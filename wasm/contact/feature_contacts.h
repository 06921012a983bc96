// A cloth's edges against a solid's edges, and its triangles against the solid's corners. They are
// only for what is sharp or thin beside the cloth's spacing.
#pragma once

#include "contact/moving_solid.h"
#include "contact/surface.h"
#include "contact/work.h"

namespace cg {

/// A feature for each lane, and the metres that are kept from it.
struct Features4 {
  Vec3x4 from;
  Vec3x4 to;
  Vec3x4 outward;
  Float4 clearance;

  void set(int lane, const Feature& feature, float metres) {
    setLane(from, lane, feature.from);
    setLane(to, lane, feature.to);
    setLane(outward, lane, feature.outward);
    clearance[lane] = metres;
  }
};

/// Up to four of a surface's edges or triangles, in a solid's own axes.
class FeatureContacts {
 public:
  FeatureContacts(Surface& surface, const MovingSolid& solid, SimplexKind kind,
                  std::span<const Surface::Element> four);

  /// A bit for each that may enter a box in the substep.
  [[nodiscard]] uint32_t lanesIn(const Box& box) const;
  [[nodiscard]] float longestMove() const;  ///< m
  /// m from each to a feature as the substep starts. It is 0 for one that the feature has come
  /// through, twice as far for any other that is behind it, and very far for one that takes no
  /// part.
  [[nodiscard]] Float4 distancesTo(const Feature& feature, WorkAccount& work) const;
  /// Keeps each off its own feature. Returns the metres that each had to spare.
  Float4 solve(const Features4& features, WorkAccount& work);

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
