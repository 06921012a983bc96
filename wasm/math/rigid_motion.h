// The rigid part of a set of small moves: the shift and the turn that fit them best.
#pragma once

#include "math/symmetric.h"

namespace cg {

/// A point at `p` moves by `shift + turn × (p - centre)`.
struct RigidMotion {
  Vec3 centre;
  Vec3 shift;
  Vec3 turn;  ///< rad about each axis

  /// The same, spread across the lanes.
  struct Wide {
    Vec3x4 centre, shift, turn;

    [[nodiscard]] Vec3x4 at(const Vec3x4& points) const {
      return shift + cross(turn, points - centre);
    }
  };
  [[nodiscard]] Wide wide() const { return {splat(centre), splat(shift), splat(turn)}; }
};

/// Weighted least squares. With masses for weights, the fit has the moves' momentum and their
/// angular momentum.
class RigidFit {
 public:
  /// Sums are taken about `pivot`, which should be among the points, to keep them precise.
  explicit RigidFit(Vec3 pivot) : pivot_(splat(pivot)) {}

  [[gnu::always_inline]] void add(Float4 weight, const Vec3x4& points, const Vec3x4& moves) {
    const Vec3x4 arm = points - pivot_;
    const Vec3x4 weighted = arm * weight;
    weight_ += weight;
    arms_ += weighted;
    squares_ += {weighted.x * arm.x, weighted.y * arm.y, weighted.z * arm.z};
    products_ += {weighted.y * arm.z, weighted.z * arm.x, weighted.x * arm.y};
    moves_ += moves * weight;
    moments_ += cross(weighted, moves);
  }

  [[nodiscard]] RigidMotion solve() const { return solveAbout(mean(arms_), mean(moves_)); }
  /// The best fit that leaves the pivot where it is.
  [[nodiscard]] RigidMotion solveAboutPivot() const { return solveAbout({}, {}); }

 private:
  [[nodiscard]] Vec3d mean(const Vec3x4& sums) const {
    return toDouble(sumLanes(sums)) * (1.0 / (sumLanes(weight_) + kTinySquare));
  }

  /// Points that lie in one line are given no turn about it.
  [[nodiscard]] RigidMotion solveAbout(Vec3d centre, Vec3d shift) const {
    const Vec3d squares = mean(squares_);
    const Symmetric spread = Symmetric{squares, mean(products_)} - Symmetric::outer(centre);
    const double trace = spread.diagonal.x + spread.diagonal.y + spread.diagonal.z;
    const double least = 1e-5 * (squares.x + squares.y + squares.z) + 1e-18;
    const Symmetric inertia = Symmetric::scaling(trace + least) - spread;
    const Vec3d turn = inertia.inverse().times(mean(moments_) - cross(centre, shift));
    return {getLane(pivot_, 0) + toFloat(centre), toFloat(shift), toFloat(turn)};
  }

  Vec3x4 pivot_;
  Float4 weight_{};
  Vec3x4 arms_, squares_, products_, moves_, moments_;
};

}  // namespace cg
