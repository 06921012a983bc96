#include "geometry/shape_query.h"

#include <algorithm>

namespace cg {
namespace {

constexpr int kMaxAdvances = 8;
constexpr float kTouching = 1e-3F;   // m
constexpr float kUnbounded = 1e15F;  // m; its square is still a float

Float4 signOf(Float4 value) { return select(value < 0, splat(-1), splat(1)); }

}  // namespace

ShapeQuery::ShapeQuery(const Shape& shape, Quat rotation, float clearance)
    : axes_(splat(rotation.axes())),
      core_(splat(shape.core)),
      radius_(shape.radius + clearance),
      taper_(shape.taper),
      maxRadius_(shape.isPlane() ? kUnbounded : shape.maxRadius() + clearance),
      isPlane_(shape.isPlane()) {}

/// A tapered capsule is the spheres along its core. The nearest of them lies up the slope from the
/// point, towards the wider end, which swallows all the others if the taper is steep enough.
ShapeQuery::Nearest ShapeQuery::nearestOnTapered(const Vec3x4& point) const {
  const Float4 length = 2 * core_.y + 1e-9F;
  const Float4 level = length * length - taper_ * taper_;
  const Float4 across = sqrt(point.x * point.x + point.z * point.z);
  const Float4 shift = across * taper_ / sqrt(max(level, splat(kTinySquare)));
  const Float4 along =
      select(level > 0, (point.y + core_.y + shift) / length, signOf(splat(taper_)));
  const Float4 fraction = min(max(along, Float4{}), splat(1));
  // The tiny shift gives a point on the axis a way out.
  const Vec3x4 offset{point.x + 1e-12F, point.y + core_.y - fraction * length, point.z};
  const Float4 gap = sqrt(dot(offset, offset) + kTinySquare);
  return {offset * (1 / gap), gap - radius_ - fraction * taper_};
}

ShapeQuery::Nearest ShapeQuery::nearest(const Vec3x4& point) const {
  const Float4 zero{};
  if (isPlane_) return {{zero, splat(1), zero}, point.y - radius_};
  if (taper_ != 0) return nearestOnTapered(point);

  const Vec3x4 beyond = Vec3x4{abs(point.x), abs(point.y), abs(point.z)} - core_;
  const Vec3x4 outside{max(beyond.x, zero), max(beyond.y, zero), max(beyond.z, zero)};
  const Float4 gap = sqrt(dot(outside, outside) + kTinySquare);
  // Inside the core, the way out is through the nearest face.
  const Float4 shallowest = max(beyond.x, max(beyond.y, beyond.z));
  const Mask4 byY = beyond.y == shallowest;
  const Mask4 byX = (beyond.x == shallowest) & ~byY;
  const Vec3x4 face{select(byX, splat(1), zero), select(byY, splat(1), zero),
                    select(byX | byY, zero, splat(1))};
  const Mask4 inCore = shallowest < 1e-9F;
  const Vec3x4 direction = select(inCore, face, outside * (1 / gap));
  return {
      {direction.x * signOf(point.x), direction.y * signOf(point.y), direction.z * signOf(point.z)},
      select(inCore, shallowest, gap) - radius_};
}

ShapeQuery::Nearest ShapeQuery::nearestTo(const Vec3x4& points) const {
  const Nearest found = nearest(local(points));
  return {axes_.rotate(found.normal), found.distance};
}

Contact4 ShapeQuery::sweep(const Vec3x4& from, const Vec3x4& to) const {
  const Vec3x4 end = local(to);
  Vec3x4 point = local(from);
  Nearest plane = nearest(point);
  const Float4 overlap = max(-plane.distance, Float4{});
  Float4 depth = -(plane.distance + dot(end - point, plane.normal));
  for (int advance = 0; advance < kMaxAdvances; ++advance) {
    const Mask4 unsure = (depth > 0) & (plane.distance > kTouching);
    if (!any(unsure)) break;
    point += (end - point) * select(unsure, plane.distance / (plane.distance + depth), Float4{});
    plane = nearest(point);
    depth = -(plane.distance + dot(end - point, plane.normal));
  }
  return {axes_.apply(plane.normal), max(depth, Float4{}), overlap};
}

}  // namespace cg
