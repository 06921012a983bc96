// A symmetric 3×3 matrix of doubles.
#pragma once

#include "math/vector.h"

namespace cg {

struct Symmetric {
  Vec3d diagonal;
  Vec3d offDiagonal;  ///< yz, zx and xy

  static Symmetric scaling(double scale) { return {{scale, scale, scale}, {}}; }

  /// a bᵀ + b aᵀ
  [[gnu::always_inline]] static Symmetric outerSum(Vec3d a, Vec3d b) {
    return {{2 * a.x * b.x, 2 * a.y * b.y, 2 * a.z * b.z},
            {a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x}};
  }

  /// a aᵀ
  [[gnu::always_inline]] static Symmetric outer(Vec3d a) {
    return {{a.x * a.x, a.y * a.y, a.z * a.z}, {a.y * a.z, a.z * a.x, a.x * a.y}};
  }

  [[gnu::always_inline]] friend Symmetric operator+(const Symmetric& a, const Symmetric& b) {
    return {a.diagonal + b.diagonal, a.offDiagonal + b.offDiagonal};
  }
  [[gnu::always_inline]] friend Symmetric operator-(const Symmetric& a, const Symmetric& b) {
    return {a.diagonal - b.diagonal, a.offDiagonal - b.offDiagonal};
  }
  [[gnu::always_inline]] friend Symmetric operator*(const Symmetric& a, double scale) {
    return {a.diagonal * scale, a.offDiagonal * scale};
  }

  [[nodiscard, gnu::always_inline]] Vec3d times(Vec3d v) const {
    const auto [yz, zx, xy] = offDiagonal;
    return {diagonal.x * v.x + xy * v.y + zx * v.z, xy * v.x + diagonal.y * v.y + yz * v.z,
            zx * v.x + yz * v.y + diagonal.z * v.z};
  }

  /// Inverts a positive definite matrix by its LDLᵀ factors, which lose far less precision than
  /// cofactors do when it is much stiffer one way than another.
  [[nodiscard, gnu::always_inline]] Symmetric inverse() const {
    const auto [yz, zx, xy] = offDiagonal;
    const double first = 1 / diagonal.x;
    const double yByX = xy * first;
    const double zByX = zx * first;
    const double second = 1 / (diagonal.y - xy * yByX);
    const double yzLeft = yz - xy * zByX;
    const double zByY = yzLeft * second;
    const double third = 1 / (diagonal.z - zx * zByX - yzLeft * zByY);
    return Symmetric{{first, 0, 0}, {}} + outer({-yByX, 1, 0}) * second +
           outer({yByX * zByY - zByX, -zByY, 1}) * third;
  }
};

}  // namespace cg
