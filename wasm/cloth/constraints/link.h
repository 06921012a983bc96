// The distance constraint, or link: XPBD (Macklin, Müller and Chentanez 2016), four at a time.
#pragma once

#include "cloth/material.h"
#include "math/scalar.h"
#include "math/vector.h"

namespace cg {

/// Mass, compliance, step size and kErrorScale are folded into the weights, whenever one of them
/// changes.
struct Link4 {
  /// The `restSquared` of a lane that holds no link. Its weights are zero.
  static constexpr float kAbsent = 1e30F;

  Float4 restSquared = splat(kAbsent);  ///< m²
  Float4 weightA{};                     ///< fraction of the length error that end A takes up
  Float4 weightB{};
};

/// The exact error is 1 - rest/length. Times kErrorScale, this rational form has the same root,
/// slope and curvature there. It needs no square root, and stays finite when the ends coincide.
inline Float4 lengthError(Float4 squared, Float4 restSquared) {
  return (squared - restSquared) / (squared + restSquared * (1.0F / 3));
}
constexpr float kErrorScale = 2.0F / 3;

/// Cloth that hits something buckles from one particle to the next, and can snap through itself at
/// such a fold. A hinge does not stop that, because its spring fades as it folds flat. So with this
/// error, bend links push open the folds that are sharper than a right angle.
inline Float4 foldError(Float4 squared, Float4 restSquared) {
  return min(lengthError(squared, restSquared / 2), Float4{});
}

/// `Symmetric` says that the two weights are equal, as most are. One product then serves both ends.
template <bool Symmetric = false>
[[gnu::always_inline]] inline void project(const Link4& link, Vec3x4& a, Vec3x4& b) {
  const Vec3x4 span = b - a;
  const Float4 error = lengthError(dot(span, span), link.restSquared);
  const Vec3x4 pullA = span * (error * link.weightA);
  a += pullA;
  b -= Symmetric ? pullA : span * (error * link.weightB);
}

/// The fraction of a link's error that one pass removes. XPBD removes w / (w + compliance / h²) in
/// a substep; spreading that evenly over the passes spares storing a multiplier per link.
inline float stiffnessPerPass(float inverseMassSum, float compliance, Stepping stepping) {
  if (compliance == 0) return 1;
  const double scaledCompliance = compliance / (double(stepping.seconds()) * stepping.seconds());
  const double left = scaledCompliance / (inverseMassSum + scaledCompliance);
  return float(1 - (stepping.iterations == 1 ? left : exp(log(left) / stepping.iterations)));
}

}  // namespace cg
