#include "geometry/feature_query.h"

#include "math/scalar.h"

namespace cg {
namespace {

/// Along how many axes a box holds an end of a shape's core, or 0 if it misses the core. With 2 it
/// may hold an edge, and with 3 a corner.
int endsWithin(Vec3 halfSize, const Box& box) {
  const Float4 core = toPoint(halfSize);
  const Mask4 holdsEnd = (box.low <= -core) | (box.high >= core);
  return box.overlaps({-core, core}) ? -(holdsEnd[0] + holdsEnd[1] + holdsEnd[2]) : 0;
}

}  // namespace

FeatureQuery::FeatureQuery(const Shape& shape, float reach, float minEdge, Chord chord)
    : shape_(shape),
      convex_(shape, {}, 0),
      reach_(reach + shape.maxRadius()),
      minEdge_(minEdge),
      maxSnapped_(1.25F * chord.length),
      divisions_(divisionsFor(shape, chord)) {}

int divisionsFor(const Shape& shape, Chord chord) {
  constexpr float kMaxDivisions = 6;
  if (shape.isPlane()) return 1;
  const float longest = sqrt(8 * shape.minRadius() * chord.maxDip);
  return chord.length < kMaxDivisions * longest ? 1 + int(chord.length / longest) : 0;
}

template <class Visit>
void FeatureQuery::forEachFeature(SimplexKind kind, const Box& box, float minEdge,
                                  Visit visit) const {
  if (shape_.mesh != nullptr) {
    return shape_.mesh->forEachFeature(kind, box, kind == kPoint ? 0 : minEdge, visit);
  }
  // A corner of the core has a bit for each axis along which it is at the far side.
  const Vec3 core = shape_.core;
  const int flat = (core.x > 0 ? 0 : 1) | (core.y > 0 ? 0 : 2) | (core.z > 0 ? 0 : 4);
  const auto cornerAt = [&](int bits) {
    const auto part = [&](int bit, float half) { return (bits & bit) != 0 ? half : -half; };
    return Vec3{part(1, core.x), part(2, core.y), part(4, core.z)};
  };
  for (int corner = 0; corner < 8; ++corner) {
    if ((corner & flat) != 0) continue;
    // A sphere's centre is also its one edge.
    if (kind == kPoint || (flat == 7 && minEdge == 0)) visit(cornerAt(corner), cornerAt(corner));
    for (int axis = 1; kind == kSegment && axis < 8; axis *= 2) {
      if (((corner | flat) & axis) == 0) visit(cornerAt(corner), cornerAt(corner | axis));
    }
  }
}

bool FeatureQuery::mayTouch(const Box& box) const {
  const Box near = box.expanded(reach_);
  if (shape_.mesh != nullptr)
    return shape_.mesh->mayTouch(near) || (looksInside_ && shape_.mesh->contains(near.centre()));
  return endsWithin(shape_.core, near) >= 2;
}

bool FeatureQuery::mayTouchTriangles(const Box& box) const {
  return shape_.mesh != nullptr || endsWithin(shape_.core, box.expanded(reach_)) == 3 ||
         (looksInside_ && endsWithin(shape_.core, box) >= 2);
}

/// If a triangle's corners are all d from a point, none of it is nearer than the root of d² - s²/3,
/// where s is its longest side.
bool FeatureQuery::mayReach(const Vec3x4& from, const Vec3x4& to) const {
  const float needed = sqrt(reach_ * reach_ + maxSnapped_ * maxSnapped_ / 3);
  const Vec3x4 middle = (from + to) * 0.5F;
  const Vec3x4 outside =
      max(Vec3x4{abs(middle.x), abs(middle.y), abs(middle.z)} - splat(shape_.core), Vec3x4{});
  const Float4 limit = needed + length(to - middle);
  return any(dot(outside, outside) < limit * limit);
}

void FeatureQuery::find(const Packet& packet, NearestFew4& found) {
  if (packet.kind == kPoint) return findTriangles(packet, found);
  Float4 longest{};  // squared
  for (int corner = 0; corner < packet.kind; ++corner) {
    const Vec3x4 side = packet.start[(corner + 1) % packet.kind] - packet.start[corner];
    longest = max(longest, dot(side, side));
  }
  sweepFeatures(packet, reach_, minEdge_, found);
  // An edge with both ends outside may cut a corner by up to half its length.
  const float deepest = sqrt(maxLane(longest)) / 2;
  if (packet.kind == kSegment && looksInside_ && maxSnapped_ > 0 && divisions_ == 0 &&
      deepest > reach_) {
    sweepFeatures(packet, deepest, deepest, found);
  }
  for (int lane = 0; lane < kLanes; ++lane) {
    if (divisions_ > 0 && longest[lane] < maxSnapped_ * maxSnapped_) {
      snapToSteps(packet, lane, found[lane]);
      continue;
    }
    for (Proximity& proximity : found[lane].all()) {
      const Vec3 start = getLane(blend(packet.start, splat(proximity.weights)), lane);
      toSurface(start + proximity.move * proximity.time, proximity);
    }
  }
  if (packet.kind == kTriangle && looksInside_) findSkewers(packet, found);
}

/// A triangle that an edge has run through is taken back off it, by the edge's nearer end.
void FeatureQuery::findSkewers(const Packet& triangles, NearestFew4& found) const {
  forEachFeature(kSegment, triangles.bounds().start, minEdge_, [&](Vec3 from, Vec3 to) {
    const auto [pierces, along, weights] = findPiercing(splat(from), splat(to), triangles.start);
    for (int lane = 0; lane < kLanes; ++lane) {
      if ((pierces & triangles.used)[lane] == 0) continue;
      const Vec3 out = (to - from) * (along[lane] < 0.5F ? -along[lane] : 1 - along[lane]);
      const Vec3 move = getLane(blend(triangles.move, weights), lane);
      found[lane].clear();
      found[lane].add({getLane(weights, lane),
                       {},
                       normalize(out),
                       -length(out) - shape_.radius,
                       move,
                       0,
                       nullptr});
    }
  });
}

void FeatureQuery::sweepFeatures(const Packet& packet, float reach, float minEdge,
                                 NearestFew4& found) {
  const SweptBox swept = packet.bounds();
  Box box = swept.start;
  box.include(swept.end());
  box = box.expanded(reach_);
  forEachFeature(counterpart(packet.kind), box, minEdge, [&](Vec3 from, Vec3 to) {
    if (!box.overlaps({min(toPoint(from), toPoint(to)), max(toPoint(from), toPoint(to))})) return;
    sweep(packet, {splat(from), splat(to), splat(to)}, reach, found);
  });
}

/// By conservative advancement, as in shape_query.h. From afar, the tangent plane would also push
/// what is only passing by.
void FeatureQuery::sweep(const Packet& packet, const Corners4& feature, float reach,
                         NearestFew4& found) {
  constexpr int kMaxAdvances = 4;
  constexpr float kNear = 0.9F;  // of the reach, at which an advance aims
  Corners4 corners = packet.start;
  Float4 time{};
  for (int advance = 0;; ++advance) {
    const Closest4 closest = findClosest(packet.kind, corners, feature);
    const Vec3x4 move = blend(packet.move, closest.weights);
    const Float4 distance = length(closest.separation) + kTinySquare;
    const Float4 approach = -dot(closest.separation, move) / distance;
    const Float4 clearance = distance - mix(shape_.maxRadius(), reach, kNear);
    if (advance == 0) {
      Float4 fastest = approach;
      for (int corner = 0; corner < packet.kind; ++corner) {
        fastest = max(fastest, -dot(closest.separation, packet.move[corner]) / distance);
      }
      const Float4 room = max(distance - shape_.maxRadius(), splat(reach_ - shape_.maxRadius()));
      lifetime_ =
          min(lifetime_, select(packet.used, room / (fastest - approach + 1e-9F), lifetime_));
    }
    const Mask4 unsure = (distance > reach) & (approach * (1 - time) > clearance);
    if (advance == kMaxAdvances || !any(unsure)) {
      return NearestFew::offerLanes(found, packet.used, closest, move, time, reach);
    }
    time += select(unsure, clearance / approach, Float4{});
    for (int corner = 0; corner < 3; ++corner) {
      corners[corner] = packet.start[corner] + packet.move[corner] * time;
    }
  }
}

void FeatureQuery::findTriangles(const Packet& points, NearestFew4& found) const {
  if (shape_.mesh == nullptr) return;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (points.used[lane] == 0) continue;
    const Vec3 point = getLane(points.start[0], lane);
    const Vec3 move = getLane(points.move[0], lane);
    if (looksInside_ && shape_.mesh->contains(point)) {
      const auto [normal, distance] = shape_.mesh->nearest(point, 0);
      found[lane].offer({{1, 0, 0}, {}, normal, distance, move, 0, nullptr});
    } else {
      shape_.mesh->findTriangles(point, move, reach_, found[lane]);
    }
  }
}

/// A place that has got past the feature, into the solid, goes back out the way that it came.
void FeatureQuery::toSurface(Vec3 place, Proximity& proximity) const {
  const auto closedIn = [&] { return -proximity.time * dot(proximity.normal, proximity.move); };
  float distance = -(proximity.distance - closedIn()) - shape_.radius;
  if (shape_.mesh != nullptr &&
      (isLeftToPoints(proximity, reach_) || !shape_.mesh->contains(place)))
    return;
  proximity.normal = proximity.normal * -1.0F;
  if (shape_.mesh == nullptr) {
    const ShapeQuery::Nearest nearest = convex_.nearestTo(splat(place));
    if (nearest.distance[0] > -shape_.minRadius() || shape_.taper != 0) {
      proximity.normal = getLane(nearest.normal, 0);
      distance = nearest.distance[0];
    }
  }
  proximity.distance = distance + closedIn();
}

/// On a round solid the nearest place runs to and fro as a triangle tilts, and a contact that
/// followed it from search to search would keep the triangle rocking. The fixed places round it
/// hold it still.
void FeatureQuery::snapToSteps(const Packet& packet, int lane, NearestFew& found) const {
  if (found.all().empty()) return;
  const Proximity nearest = *std::ranges::min_element(found.all(), {}, &Proximity::distance);
  const auto steps = float(divisions_);
  const Vec3 scaled = nearest.weights * (0.999F * steps);
  const Vec3 below{float(int(scaled.x)), float(int(scaled.y)), float(int(scaled.z))};
  // The small triangle that holds the place points the same way as the whole, or the other way.
  const float left = steps - below.x - below.y - below.z;
  const bool isUpright = left < 2 || packet.kind == kSegment;
  const Vec3x4 unit{Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}, Float4{0, 0, 1, 0}};
  const Vec3x4 weights =
      (splat(below) +
       (isUpright ? unit * left : splat(Vec3{1, 1, 1}) * (left / 2) - unit * (left / 2))) *
      (1 / steps);
  Corners4 starts;
  Corners4 moves;
  for (int corner = 0; corner < 3; ++corner) {
    starts[corner] = splat(getLane(packet.start[corner], lane));
    moves[corner] = splat(getLane(packet.move[corner], lane));
  }
  const Vec3x4 move = blend(moves, weights);
  const auto [normal, distance] = convex_.nearestTo(blend(starts, weights) + move * nearest.time);
  const Float4 atStart = distance - dot(normal, move) * nearest.time;
  found.clear();
  for (int place = 0; place < packet.kind; ++place) {
    found.add({getLane(weights, place),
               {},
               getLane(normal, place),
               atStart[place],
               getLane(move, place),
               nearest.time,
               nullptr});
  }
}

SurfacePoint nearestOn(const Shape& shape, Vec3 point, float reach) {
  if (shape.mesh != nullptr) return shape.mesh->nearest(point, reach);
  const auto [normal, distance] = ShapeQuery(shape, {}, 0).nearestTo(splat(point));
  return {getLane(normal, 0), distance[0]};
}

}  // namespace cg
