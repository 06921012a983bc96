#include "world/wind.h"

#include <algorithm>

#include "world/body.h"
#include "world/environment.h"

namespace cg {

LocalWind::LocalWind(const Environment& environment, const Body& body)
    : zones_(environment.windZones),
      scale_(float(body.windScale())),
      uniform_(environment.wind * scale_) {
  if (zones_.empty() || scale_ == 0) return;
  const Aabb bounds = body.particleBounds();
  const int count = body.particleCount();
  for (size_t index = 0; index < zones_.size(); ++index) {
    const WindZoneDesc& zone = zones_[index].now;
    if (!bounds.overlaps(Aabb{zone.position, zone.position}.expanded(zone.radius))) continue;
    float sum = 0;
    float most = 0;
    for (int particle = 0; particle < count; ++particle) {
      const Vec3 offset = toFloat(body.particleAt(particle) - zone.position) * (1 / zone.radius);
      const float part = fadeOver(dot(offset, offset));
      sum += part;
      most = std::max(most, part);
    }
    if (most * length(zone.velocity) == 0) continue;
    near_ |= uint64_t{1} << index;
    mean_ += zone.velocity * (scale_ * sum / float(count));
    maxZoneSpeed_ += length(zone.velocity) * scale_ * most;
  }
}

Vec3x4 LocalWind::ofZonesAt(Vec3d origin, const Vec3x4& places) const {
  Vec3x4 sum{};
  forEachZone([&](const WindZoneDesc& zone) {
    const Vec3x4 offset = (places - splat(toFloat(zone.position - origin))) * (1 / zone.radius);
    sum += splat(zone.velocity * scale_) * fadeOver(dot(offset, offset));
  });
  return sum;
}

}  // namespace cg
