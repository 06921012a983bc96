#include "geometry/shape_query.h"

namespace cg {
namespace {

Float4 signOf(Float4 value) { return select(value < 0, splat(-1), splat(1)); }

/// A tapered capsule is the spheres along its core. The nearest of them lies up the slope from the
/// point, towards the wider end, which swallows all the others if the taper is steep enough.
SurfacePoint4 nearestOnTapered(const Shape& shape, const Vec3x4& point) {
  const float length = 2 * shape.core.y + 1e-9F;
  const float level = length * length - shape.taper * shape.taper;
  const Float4 across = sqrt(point.x * point.x + point.z * point.z);
  const Float4 along =
      level > 0 ? (point.y + shape.core.y + across * (shape.taper / sqrt(level))) / length
                : signOf(splat(shape.taper));
  const Float4 fraction = min(max(along, Float4{}), splat(1));
  // The tiny shift gives a point on the axis a way out.
  const Vec3x4 offset{point.x + 1e-12F, point.y + shape.core.y - fraction * length, point.z};
  const Float4 gap = sqrt(dot(offset, offset) + kTinySquare);
  return {offset * (1 / gap), gap - shape.radius - fraction * shape.taper};
}

}  // namespace

SurfacePoint4 nearestOn(const Shape& shape, const Vec3x4& points) {
  const Float4 zero{};
  if (shape.isPlane()) return {{zero, splat(1), zero}, points.y - shape.radius};
  if (shape.taper != 0) return nearestOnTapered(shape, points);

  const Vec3x4 beyond = Vec3x4{abs(points.x), abs(points.y), abs(points.z)} - splat(shape.core);
  const Vec3x4 outside{max(beyond.x, zero), max(beyond.y, zero), max(beyond.z, zero)};
  const Float4 gap = sqrt(dot(outside, outside) + kTinySquare);
  // Inside the core, the way out is through the nearest face.
  const Float4 shallowest = max(beyond.x, max(beyond.y, beyond.z));
  const Mask4 byY = beyond.y == shallowest;
  const Mask4 byX = (beyond.x == shallowest) & ~byY;
  const Vec3x4 face{select(byX, splat(1), zero), select(byY, splat(1), zero),
                    select(byX | byY, zero, splat(1))};
  const Mask4 inCore = shallowest < 1e-9F;
  const auto [x, y, z] = select(inCore, face, outside * (1 / gap));
  return {{x * signOf(points.x), y * signOf(points.y), z * signOf(points.z)},
          select(inCore, shallowest, gap) - shape.radius};
}

SurfacePoint nearestOn(const Shape& shape, Vec3 point) {
  int tests = 0;
  if (shape.mesh != nullptr) return shape.mesh->nearest(point, tests);
  const auto [normal, distance] = nearestOn(shape, splat(point));
  return {getLane(normal, 0), distance[0]};
}

}  // namespace cg
