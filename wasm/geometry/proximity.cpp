#include "geometry/proximity.h"

#include <algorithm>

namespace cg {
namespace {

bool occludes(const Proximity& near, const Proximity& far) {
  constexpr float kFlatness = 0.995F;
  // A simplex can pivot on one contact, so one at its other end is needed all the same.
  constexpr float kSamePlace = 0.2F;
  const Vec3 apart = near.weights - far.weights;
  return near.distance <= far.distance && dot(apart, apart) < kSamePlace &&
         dot(near.normal, far.normal) * far.distance >= kFlatness * near.distance;
}

}  // namespace

void NearestFew::offer(const Proximity& offered) {
  size_t count = 0;
  for (const Proximity& kept : all()) {
    if (occludes(kept, offered)) return;
  }
  for (const Proximity& kept : all()) {
    if (!occludes(offered, kept)) kept_[count++] = kept;
  }
  count_ = count;
  if (count_ < kept_.size()) return add(offered);
  Proximity& furthest = *std::ranges::max_element(kept_, {}, &Proximity::distance);
  if (offered.distance < furthest.distance) furthest = offered;
}

void NearestFew::offerLanes(std::span<NearestFew, kLanes> lists, Mask4 used,
                            const Closest4& closest, const Vec3x4& move, Float4 time, float reach,
                            const void* other) {
  const Float4 squared = dot(closest.separation, closest.separation);
  const Float4 distance = sqrt(squared);
  // These are multiplied by the distance, which spares a division.
  const Float4 parting = dot(closest.separation, move);
  const Mask4 near = used & (squared > kTinySquare) &
                     (squared + min(parting * (1 - time), Float4{}) < reach * distance);
  if (!any(near)) return;
  const Vec3x4 normal = closest.separation * (1 / (distance + kTinySquare));
  const Float4 atStart = distance - dot(normal, move) * time;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (near[lane] == 0) continue;
    lists[lane].offer({getLane(closest.weights, lane), getLane(closest.otherWeights, lane),
                       getLane(normal, lane), atStart[lane], getLane(move, lane), time[lane],
                       other});
  }
}

float lifetimeOf(const Proximity& proximity, float gap, float tolerance) {
  constexpr float kStill = 1e-9F;  // m
  const float approach = -dot(proximity.normal, proximity.move);
  const float slide = length(proximity.move + proximity.normal * approach);
  return std::max((proximity.distance - gap - tolerance) / std::max(approach, kStill),
                  tolerance / std::max(slide, kStill));
}

}  // namespace cg
