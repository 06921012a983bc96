#include "contact/mesh_cache.h"

#include <utility>

namespace cg {
namespace {

// These are in spans. From one tick to the next, an answer is kept only so near to where it was
// found. With as much as within a tick, cloth that creeps over a curve would go in jerks.
constexpr float kKeptPlaneStray = 0.02F;
constexpr float kKeptFeatureStray = 0.05F;
constexpr float kFeatureStray = 0.2F;

}  // namespace

void MeshCache::beginTick(Sizes sizes, const Vec3x4& points) {
  const bool isResized = std::exchange(sizes_, sizes) != sizes;
  const Mask4 hasStrayed = isNear_ & (length(points - anchors_) > kKeptPlaneStray * sizes.span);
  room_ = isResized ? splat(-1) : select(hasStrayed, splat(-1), room_);
  hasFeatures_ &= !isResized;
  isCarriedOver_ = hasNearby();
  for (Nearby& each : std::span(nearby_).first(nearbyCount_)) each.dueAt = 0;
}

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
    setLane(anchors_, lane, point);
    room_[lane] = std::max(tolerance, roomAt(first));
    isNear_[lane] = roomAt(first) < tolerance ? -1 : 0;
    for (int index = 0; index < 2; ++index) {
      const auto [normal, distance] = index == 0 ? first : second;
      setLane(planes_[index].normal, lane, normal);
      planes_[index].height[lane] =
          distance > reach + tolerance ? -Box::kFar : dot(normal, point) - distance;
    }
  }
  work.count(int64_t{2} * tests * kNarrowTest);
}

float MeshCache::updateFeatures(Surface& surface, const MovingSolid& solid, Chord chord,
                                WorkAccount& work) {
  const std::span<const int> points = surface.pointsReached(leaf);
  const size_t packets = std::min((points.size() + kLanes - 1) / kLanes, corners_.size());
  const auto endsOf = [&](size_t packet) {
    const auto at = [&](size_t lane) {
      return surface.node(points[std::min(kLanes * packet + lane, points.size() - 1)]).end;
    };
    return solid.localAtEnd(toLanes({at(0), at(1), at(2), at(3)}));
  };
  const float tolerance =
      (std::exchange(isCarriedOver_, false) ? kKeptFeatureStray : kFeatureStray) * chord.radius;
  Mask4 strays{};
  for (size_t packet = 0; packet < packets; ++packet) {
    const Vec3x4 moved = endsOf(packet) - corners_[packet];
    strays |= dot(moved, moved) > tolerance * tolerance;
  }
  if (!std::exchange(hasFeatures_, true) || any(strays)) {
    for (size_t packet = 0; packet < packets; ++packet) corners_[packet] = endsOf(packet);
    nearbyCount_ = 0;
    findNearby(surface, solid, kTriangle, chord, work);
    triangleCount_ = nearbyCount_;
    findNearby(surface, solid, kSegment, chord, work);
  }
  Float4 longest{};
  for (const int point : hasNearby() ? points : std::span<const int>())
    longest = max(longest, abs(surface.node(point).end - surface.node(point).start));
  return sqrt(dot(longest, longest));
}

void MeshCache::findNearby(Surface& surface, const MovingSolid& solid, SimplexKind kind,
                           Chord chord, WorkAccount& work) {
  constexpr size_t kMaxTried = 48;
  constexpr size_t kKept = 3;  // for each element, as a box has edges at a corner
  std::array<const Feature*, kMaxTried> tried;
  size_t count = 0;
  const float margin = surface.state.thickness + kFeatureStray * chord.radius;
  const Box box = solid.localBox(surface.sweptBoxOf(leaf)).expanded(margin);
  solid.shape().forEachFeature(counterpart(kind), box, chord, [&](const Feature& each) {
    if (count < kMaxTried) tried[count++] = &each;
  });
  work.count(kNarrowTest);
  if (count == 0) return;
  const std::span<const Feature> all = solid.shape().mesh->features().all(counterpart(kind));
  surface.forEachFour(kind, leaf, [&](std::span<const Surface::Element> four) {
    const FeatureContacts elements(surface, solid, kind, four);
    std::array<std::array<const Feature*, kLanes>, kKept> found{};
    std::array<Float4, kKept> distances;
    distances.fill(splat(margin + elements.longestMove()));
    for (const Feature* feature : std::span(tried).first(count)) {
      if (elements.lanesIn(feature->bounds().expanded(margin)) == 0) continue;
      const Float4 distance = elements.distancesTo(*feature, work);
      for (int lane = 0; any(distance < distances.back()) && lane < kLanes; ++lane) {
        const Feature* offered = feature;
        float gap = distance[lane];
        for (size_t rank = 0; rank < kKept; ++rank) {
          const float kept = distances[rank][lane];
          if (gap >= kept) continue;
          std::swap(found[rank][lane], offered);
          distances[rank][lane] = std::exchange(gap, kept);
        }
      }
    }
    for (const auto& features : found) {
      for (size_t lane = 0; lane < four.size() && nearbyCount_ < kMaxNearby; ++lane) {
        if (features[lane] == nullptr) continue;
        nearby_[nearbyCount_++] = {int(&four[lane] - surface.elements(kind, leaf).data()),
                                   int(features[lane] - all.data()), 0};
      }
    }
  });
}

void MeshCaches::beginTick() {
  std::ranges::fill(first_, -1);
  if (kept_.size() > capacity()) kept_.pop_back();
  for (size_t index = 0; index < kept_.size();) {
    MeshCache& cache = kept_[index];
    if (std::exchange(cache.isUsed, 0) != 0) {
      cache.next = std::exchange(first_[cache.leaf], int(index++));
    } else {
      cache = kept_.back();
      kept_.pop_back();
    }
  }
}

MeshCache& MeshCaches::find(int leaf, const Collider& collider) {
  for (int index = first_[leaf]; index >= 0; index = kept_[index].next) {
    if (kept_[index].colliderId == collider.id()) return kept_[index];
  }
  if (kept_.size() > capacity()) kept_.pop_back();
  MeshCache& cache = kept_.emplace_back(leaf, collider.id());
  if (kept_.size() <= capacity()) cache.next = std::exchange(first_[leaf], int(kept_.size()) - 1);
  return cache;
}

}  // namespace cg
