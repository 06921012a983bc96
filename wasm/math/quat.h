#pragma once

#include "math/vector.h"

namespace cg {

/// A unit quaternion.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;

  [[nodiscard]] Vec3 apply(Vec3 vector) const {
    const Vec3 axis{x, y, z};
    const Vec3 twice = cross(axis, vector) * 2.0F;
    return vector + twice * w + cross(axis, twice);
  }

  [[nodiscard]] Quat inverse() const { return {-x, -y, -z, w}; }
  [[nodiscard]] Affine<float> axes() const {
    return {apply({1, 0, 0}), apply({0, 1, 0}), apply({0, 0, 1}), {}};
  }

  bool operator==(const Quat&) const = default;
};

/// The rotation that applies `b` and then `a`.
inline Quat operator*(Quat a, Quat b) {
  const Vec3 u{a.x, a.y, a.z};
  const Vec3 v{b.x, b.y, b.z};
  const Vec3 axis = v * a.w + u * b.w + cross(u, v);
  return {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}

/// Normalised linear interpolation, the short way round.
inline Quat nlerp(Quat from, Quat to, float fraction) {
  const Float4 a{from.x, from.y, from.z, from.w};
  const Float4 b{to.x, to.y, to.z, to.w};
  const Float4 sum = a * (1 - fraction) + b * (sumLanes(a * b) < 0 ? -fraction : fraction);
  const Float4 unit = sum / sqrt(sumLanes(sum * sum));
  return {unit[0], unit[1], unit[2], unit[3]};
}

/// Turns a rotation further, by an axis times an angle of well under a radian.
inline Quat turned(Quat rotation, Vec3 turn) {
  const Vec3 half = turn * (0.5F + dot(turn, turn) / 24);
  const Quat product = Quat{half.x, half.y, half.z, 1} * rotation;
  return nlerp(product, product, 0);
}

/// The axis of the short turn from one rotation to another, times its angle if that is small.
inline Vec3 turnFrom(Quat from, Quat to) {
  const auto [x, y, z, w] = to * from.inverse();
  return Vec3{x, y, z} * (w < 0 ? -2.0F : 2.0F);
}

}  // namespace cg
