#include "contact/mesh_cache.h"

#include <utility>

namespace cg {

/// A point goes along its path for as far as it is known to be free, and then asks again.
void MeshCache::updatePlanes(const TriangleMesh& mesh, const Vec3x4& from, const Vec3x4& to,
                             float clearance, float tolerance, WorkAccount& work) {
  constexpr int kMaxAdvances = 3;
  const Mask4 isStale = length(to - anchors_) > room_;
  if (!any(isStale)) return;
  int tests = 0;
  Vec3 lastPoint;
  SurfacePoint last{{}, 0};
  for (int lane = 0; lane < kLanes; ++lane) {
    if (isStale[lane] == 0) continue;
    Vec3 point = getLane(from, lane);
    const Vec3 end = getLane(to, lane);
    const auto roomAt = [&](SurfacePoint near) { return near.distance - clearance - tolerance; };
    // A neighbour that is far off vouches for this point too.
    SurfacePoint first{last.normal, last.distance - length(point - lastPoint)};
    if (roomAt(first) < length(end - point) + tolerance) {
      last = first = mesh.nearest(lastPoint = point, tests);
    }
    for (int advance = 0; advance < kMaxAdvances; ++advance) {
      if (roomAt(first) <= 0 || roomAt(first) > length(end - point)) break;
      point += normalize(end - point) * (first.distance - clearance);
      first = mesh.nearest(point, tests);
    }
    const float reach = clearance + tolerance + length(end - point);
    const SurfacePoint second = mesh.secondNearest(point, first, reach, tests);
    hasSecond_ |= second.distance < reach;
    setLane(anchors_, lane, point);
    room_[lane] = std::max(tolerance, roomAt(first));
    for (int index = 0; index < 2; ++index) {
      const auto [normal, distance] = index == 0 ? first : second;
      setLane(planes_[index].normal, lane, normal);
      planes_[index].height[lane] =
          distance > reach + tolerance ? -Box::kFar : dot(normal, point) - distance;
    }
  }
  work.count(int64_t{2} * tests * kNarrowTest);
}

void MeshCache::updateFeatures(Surface& surface, int leaf, const MovingSolid& solid, Chord chord,
                               WorkAccount& work) {
  constexpr size_t kMaxTried = 48;
  constexpr size_t kKept = 3;  // for each element, as a box has edges at a corner
  const float tolerance = 0.2F * chord.radius;
  const std::span<const int> points = surface.pointsReached(leaf);
  const size_t packets = std::min((points.size() + kLanes - 1) / kLanes, corners_.size());
  const auto endsOf = [&](size_t packet) {
    const auto at = [&](size_t lane) {
      return surface.node(points[std::min(kLanes * packet + lane, points.size() - 1)]).end;
    };
    return solid.localAtEnd(toLanes({at(0), at(1), at(2), at(3)}));
  };
  Mask4 strays{};
  for (size_t packet = 0; packet < packets; ++packet) {
    const Vec3x4 moved = endsOf(packet) - corners_[packet];
    strays |= dot(moved, moved) > tolerance * tolerance;
  }
  if (std::exchange(hasFeatures_, true) && !any(strays)) return;
  for (size_t packet = 0; packet < packets; ++packet) corners_[packet] = endsOf(packet);
  const Box box = solid.localBox(surface.sweptBoxOf(leaf));
  nearbyCount_ = 0;
  for (const SimplexKind kind : {kTriangle, kSegment}) {
    std::array<const Feature*, kMaxTried> tried;
    size_t count = 0;
    const float margin = surface.state.thickness + tolerance;
    solid.shape().forEachFeature(counterpart(kind), box.expanded(margin), chord,
                                 [&](const Feature& each) {
                                   if (count < kMaxTried) tried[count++] = &each;
                                 });
    work.count(kNarrowTest);
    if (count == 0) continue;
    surface.forEachFour(kind, leaf, [&](std::span<const Surface::Element> four) {
      const FeatureContacts elements(surface, solid, kind, four);
      const Box near = elements.bounds().expanded(margin);
      std::array<Nearby, kKept> found;
      std::array<Float4, kKept> distances;
      found.fill({kind, four, {}});
      distances.fill(splat(margin + elements.longestMove()));
      for (const Feature* feature : std::span(tried).first(count)) {
        if (!near.overlaps(feature->bounds())) continue;
        const Float4 distance = elements.distancesTo(*feature, work);
        for (int lane = 0; any(distance < distances.back()) && lane < kLanes; ++lane) {
          const Feature* offered = feature;
          float gap = distance[lane];
          for (size_t rank = 0; rank < kKept; ++rank) {
            const float kept = distances[rank][lane];
            if (gap >= kept) continue;
            std::swap(found[rank].features[lane], offered);
            distances[rank][lane] = std::exchange(gap, kept);
          }
        }
      }
      for (const Nearby& each : found) {
        if (each.features != FeatureContacts::Features{} && nearbyCount_ < kMaxNearby)
          nearby_[nearbyCount_++] = each;
      }
    });
  }
}

}  // namespace cg
