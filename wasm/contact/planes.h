// Particles against solids. Each particle keeps the tangent planes of two solids: the one that it
// is furthest into, and the one that it would be furthest into once out of that. So solids that
// overlap act as their union. Four particles are solved at once.
#pragma once

#include <array>
#include <span>

#include "contact/collider.h"
#include "contact/surface.h"

namespace cg {

/// One plane for each of four particles.
struct Plane4 {
  static constexpr float kFloorSize = 1e30F;

  Vec3x4 normal{};
  Float4 depth = splat(-ContactLimits::kNone);  ///< m that the particle's path ends behind it
  Float4 overlap{};                             ///< m that the path starts behind it
  Float4 clearance{};                           ///< m that it stands off from the solid
  Vec3x4 carry{};                               ///< m that the solid moves there
  Float4 friction{};
  Float4 size{};              ///< m, of the solid; 0 for a part of a body
  Float4 maxPush{};           ///< m, at which the solid itself lets go
  Mask4 solid = Mask4{} - 1;  ///< its place among those whose pushes are noted, if it has one
};

class PlanePair {
 public:
  /// The `ends` are those of the paths that all the depths are measured from.
  void reset(const Vec3x4& ends) {
    ends_ = ends;

    count_ = 0;
  }
  [[nodiscard]] const Vec3x4& ends() const { return ends_; }
  /// Keeps it in each lane where it is one of those two.
  void offer(const Plane4& offered);

  /// Puts the nodes in front of their planes, and adds to their grips.
  void solve(const std::array<Node*, kLanes>& nodes, Surface& surface,
             std::span<const Collider* const> noted) const;

 private:
  Vec3x4 ends_;
  Plane4 first_;
  Plane4 second_;
  int count_ = 0;
};

}  // namespace cg
