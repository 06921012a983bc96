// The one model of bending, for sheets, meshes and ghosts.
//
// A hinge is a triangle and the tip of its neighbour. With `u` and `v` the triangle's sides from
// its corner, the tip rests at a u + b v + c (u × v), and a spring holds it there. The energy is a
// polynomial in the positions, so it needs no angle, square root or division. In flat cloth c is 0,
// and the spring's extension is a second difference (Bergou and others 2006, "A Quadratic Bending
// Model for Inextensible Surfaces").
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "cloth/desc.h"
#include "geometry/topology.h"

namespace cg {

struct Hinge {
  /// The corner, the ends of `u` and `v`, and the tip.
  using Corners = std::array<int, 4>;

  Corners particles;
  Vec3 place;       ///< a, b and c; c is in 1/m
  float stiffness;  ///< N/m, for each N m of the fabric's bending stiffness
};

/// The triangles of four hinges, and the energy's gradients at their corners.
class HingeFrame {
 public:
  [[gnu::always_inline]] HingeFrame(const Vec3x4& u, const Vec3x4& v)
      : u_(u), v_(v), normal_(cross(u, v)) {}

  /// Adds a spring to `tip`, which is from the corner. Returns the gradient there.
  [[gnu::always_inline]] Vec3x4 pull(const Vec3x4& tip, const Vec3x4& place, Float4 weight) {
    const Vec3x4 onTip = (tip - u_ * place.x - v_ * place.y - normal_ * place.z) * weight;
    onTips_ += onTip;
    offU_ += onTip * place.x;
    offV_ += onTip * place.y;
    offNormal_ += onTip * place.z;
    return onTip;
  }

  /// At the corner, and at the ends of `u` and `v`.
  [[nodiscard, gnu::always_inline]] std::array<Vec3x4, 3> gradients() const {
    const Vec3x4 onU = cross(offNormal_, v_) - offU_;
    const Vec3x4 onV = cross(u_, offNormal_) - offV_;
    return {(onTips_ + onU + onV) * -1.0F, onU, onV};
  }

 private:
  /// Adding to this changes nothing, which the compiler may not assume of a positive zero.
  static constexpr Float4 kZero{-0.0F, -0.0F, -0.0F, -0.0F};

  Vec3x4 u_;
  Vec3x4 v_;
  Vec3x4 normal_;
  Vec3x4 onTips_{kZero, kZero, kZero};
  Vec3x4 offU_ = onTips_;
  Vec3x4 offV_ = onTips_;
  Vec3x4 offNormal_ = onTips_;
};

/// The `place` of a tip. All three are from the corner.
Vec3 placeOfTip(Vec3 u, Vec3 v, Vec3 tip);

/// The `stiffness` across an edge. The other two are from the edge's start. The diagonal of a quad
/// measures twist alone.
float hingeStiffness(Vec3 edge, Vec3 wing, Vec3 tip, bool isDiagonal);

bool isTorn(const Hinge::Corners& particles, const MeshTopology& topology, const Damage& damage);

/// The springs are explicit, so a particle can bear only so much stiffness. This shares that out
/// among its hinges, by Gershgorin's bound. A sliver then softens itself and not its neighbours.
class HingeLimits {
 public:
  /// `desc` must outlive it.
  explicit HingeLimits(const ClothDesc& desc);

  void clear() { std::ranges::fill(claimed_, 0.0F); }
  /// Add every hinge before asking for any limit.
  void add(const Hinge& hinge);
  /// kg: the stiffness times the step squared at which no mode's phase in a step is over 1 rad.
  [[nodiscard]] float limitOf(const Hinge& hinge) const;

 private:
  /// How far the spring extends for each metre that each of its particles moves.
  [[nodiscard]] Float4 leversOf(const Hinge& hinge) const;
  [[nodiscard]] float claimOf(const Hinge& hinge, float leverSum) const;

  const ClothDesc& desc_;
  std::vector<float> claimed_;  ///< for each particle
};

}  // namespace cg
