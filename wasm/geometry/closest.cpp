#include "geometry/closest.h"

namespace cg {
namespace {

/// Two directions count as parallel when the square of the sine between them is under this.
constexpr float kParallel = 1e-6F;

Float4 toUnitRange(Float4 value) { return min(max(value, Float4{}), splat(1)); }

/// The closest places on the two lines are clamped to the segments, one after the other.
Closest4 closestOnSegments(const Corners4& first, const Corners4& second) {
  const Vec3x4 u = first[1] - first[0];
  const Vec3x4 v = second[1] - second[0];
  const Vec3x4 offset = second[0] - first[0];
  const Float4 uu = dot(u, u) + kTinySquare;
  const Float4 uv = dot(u, v);
  const Float4 vv = dot(v, v) + kTinySquare;
  const Float4 uOffset = dot(u, offset);
  const Float4 vOffset = dot(v, offset);
  const Float4 determinant = uu * vv - uv * uv;
  const Mask4 skew = determinant > kParallel * uu * vv;
  const Float4 guess = (uOffset * vv - vOffset * uv) / select(skew, determinant, splat(1));
  const Float4 t = toUnitRange((select(skew, toUnitRange(guess), splat(0.5F)) * uv - vOffset) / vv);
  const Float4 s = toUnitRange((t * uv + uOffset) / uu);
  return {{1 - s, s, Float4{}}, {1 - t, t, Float4{}}, u * s - v * t - offset};
}

}  // namespace

/// It is inside the triangle, or else on the nearest of its sides.
Vec3x4 closestOnTriangle(const Vec3x4& point, const Corners4& corners) {
  const Vec3x4 ab = corners[1] - corners[0];
  const Vec3x4 ac = corners[2] - corners[0];
  const Vec3x4 ap = point - corners[0];
  const Float4 abab = dot(ab, ab);
  const Float4 abac = dot(ab, ac);
  const Float4 acac = dot(ac, ac);
  const Float4 abap = dot(ab, ap);
  const Float4 acap = dot(ac, ap);
  const Float4 zero{};

  const Float4 onAb = toUnitRange(abap / (abab + kTinySquare));
  const Float4 onAc = toUnitRange(acap / (acac + kTinySquare));
  const Vec3x4 bc = ac - ab;
  const Float4 onBc = toUnitRange(dot(bc, ap - ab) / (dot(bc, bc) + kTinySquare));
  const auto squared = [](const Vec3x4& gap) { return dot(gap, gap); };
  const Float4 toAb = squared(ap - ab * onAb);
  const Float4 toAc = squared(ap - ac * onAc);
  const Mask4 byBc = squared(ap - ab - bc * onBc) < min(toAb, toAc);
  const Mask4 byAb = toAb <= toAc;
  const Float4 sideB = select(byBc, 1 - onBc, select(byAb, onAb, zero));
  const Float4 sideC = select(byBc, onBc, select(byAb, zero, onAc));

  const Float4 determinant = abab * acac - abac * abac;
  const Float4 b = acac * abap - abac * acap;
  const Float4 c = abab * acap - abac * abap;
  // A triangle that has shrunk to nearly nothing has a determinant whose inverse is infinite.
  const Mask4 inside = (b > 0) & (c > 0) & (b + c < determinant) &
                       (determinant > kParallel * abab * acac + kTinySquare);
  const Float4 inverse = 1 / select(inside, determinant, splat(1));
  const Float4 weightB = select(inside, b * inverse, sideB);
  const Float4 weightC = select(inside, c * inverse, sideC);
  return {1 - weightB - weightC, weightB, weightC};
}

Piercing4 findPiercing(const Vec3x4& from, const Vec3x4& to, const Corners4& triangles) {
  const Vec3x4 normal = cross(triangles[1] - triangles[0], triangles[2] - triangles[0]);
  const Float4 before = dot(from - triangles[0], normal);
  const Float4 after = dot(to - triangles[0], normal);
  const Mask4 crosses = ((before > 0) & (after < 0)) | ((before < 0) & (after > 0));
  if (!any(crosses)) return {crosses, before, Vec3x4{}};
  const Float4 inverse = 1 / select(crosses, after - before, splat(1));
  const Vec3x4 turn = cross(to - from, triangles[0] - from);
  const Float4 b = -dot(turn, triangles[2] - from) * inverse;
  const Float4 c = dot(turn, triangles[1] - from) * inverse;
  return {crosses & (b > 0) & (c > 0) & (b + c < 1), -before * inverse, {1 - b - c, b, c}};
}

Closest4 findClosest(SimplexKind kind, const Corners4& corners, const Corners4& others) {
  if (kind == kSegment) return closestOnSegments(corners, others);
  const Vec3x4 only{splat(1), Float4{}, Float4{}};
  if (kind == kPoint) {
    const Vec3x4 weights = closestOnTriangle(corners[0], others);
    return {only, weights, corners[0] - blend(others, weights)};
  }
  const Vec3x4 weights = closestOnTriangle(others[0], corners);
  return {weights, only, blend(corners, weights) - others[0]};
}

}  // namespace cg
