#include "ghost/cap.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "cloth/constraints/geodesics.h"
#include "cloth/pose/joints.h"

namespace cg {
namespace {

/// rad from the crown to the cap's edge.
constexpr float kCapBehind = 0.9F;
constexpr float kCapAtChin = 1.5F;
constexpr float kCapAtSide = 0.52F;
constexpr float kWovenCapAtSide = 0.72F;
/// In Cassini's projection, the band's edges are shorter on the head than its middle. This stretch
/// shares the strain.
constexpr float kMeridianStretch = 1.06F;
/// m that a particle in another piece counts as being from the middle.
constexpr float kUnjoined = 1e6F;
/// m of depth inside the border that a metre from the centroid counts against.
constexpr float kCentroidPull = 0.25F;

[[gnu::cold]] std::vector<Tether> distancesFrom(std::span<const int> sources,
                                                const MeshTopology& topology,
                                                std::span<const Vec3> rest) {
  std::vector<float> inverseMass(rest.size(), 1);
  for (const int source : sources) inverseMass[source] = 0;
  return findTethers(topology, rest, inverseMass);
}

[[gnu::cold]] std::vector<int> findBorder(const MeshTopology& topology, int particles) {
  std::vector<int> border;
  for (int particle = 0; particle < particles; ++particle) {
    const auto isOpen = [&](int edge) { return topology.trianglesOn[edge].size() == 1; };
    if (std::ranges::any_of(topology.edgesAt[particle], isOpen)) border.push_back(particle);
  }
  return border;
}

/// The particle that is deepest inside the border. Of those that tie, as along a rectangle, it is
/// the one nearest to the centroid.
[[gnu::cold]] int findMiddle(std::span<const Vec3> rest, std::span<const Tether> toBorder) {
  Vec3d sum;
  for (const Vec3 point : rest) sum += toDouble(point);
  const Vec3 centroid = toFloat(sum * (1 / double(rest.size())));
  int middle = 0;
  float best = -std::numeric_limits<float>::max();
  for (int particle = 0; particle < int(rest.size()); ++particle) {
    const float score =
        toBorder[particle].length - kCentroidPull * length(rest[particle] - centroid);
    if (score <= best) continue;
    middle = particle;
    best = score;
  }
  return middle;
}

/// Unit axes with y along `up`, and z as near to `forward` as it can be.
Affine<float> axesOf(Vec3 up, Vec3 forward) {
  const Vec3 right = normalize(cross(up, forward));
  return {right, normalize(up), cross(right, normalize(up)), {}};
}

}  // namespace

[[gnu::cold]] Cap::Cap(const ClothSolver& cloth, const MeshTopology& topology, Vec3 facing)
    : isWoven_(cloth.grid().rows > 1 && !cloth.grid().wraps),
      border_(findBorder(topology, cloth.grid().particles())),
      places_(cloth.grid().particles()) {
  const std::span<const Vec3> rest = cloth.desc().rest;
  middle_ = findMiddle(rest, distancesFrom(border_, topology, rest));
  const std::vector<Tether> toMiddle = distancesFrom({&middle_, 1}, topology, rest);
  if (border_.empty()) {
    const auto furthest = std::ranges::max_element(toMiddle, {}, &Tether::length);
    border_.push_back(int(furthest - toMiddle.begin()));
  }

  // The way to the nearest border is along the warp or the weft of a sheet. A round cloth has no
  // nearest, and goes by the axes that it was made along.
  const auto wayTo = [&](int particle) { return rest[particle] - rest[middle_]; };
  const int nearest = std::ranges::min(border_, {}, [&](int particle) {
    constexpr float kAxisBias = 0.1F;
    const auto [anchor, distance] = toMiddle[particle];
    const float alongAxis = maxLane(abs(toPoint(normalize(wayTo(particle)))));
    return anchor == Tether::kNone ? kUnjoined : distance * (1 - kAxisBias * alongAxis);
  });
  inradius_ = toMiddle[nearest].length;
  Vec3 normal;
  for (const int triangle : topology.trianglesAt[middle_]) {
    const auto [a, b, c] = topology.triangles[triangle];
    normal += cross(rest[b] - rest[a], rest[c] - rest[a]);
  }
  // The edge that is nearest to that way is level with the cloth, however that curves further off.
  Vec3 along;
  float best = -2;
  for (const int edge : topology.edgesAt[middle_]) {
    const Vec3 way = wayTo(topology.edges[edge].other(middle_));
    neighbourhood_ = std::max(neighbourhood_, 2 * length(way));
    const float agreement = dot(normalize(way), normalize(wayTo(nearest)));
    if (agreement > best) along = way;
    best = std::max(best, agreement);
  }
  const Affine<float> atRest = axesOf(normal, along);
  for (int particle = 0; particle < int(places_.size()); ++particle) {
    const Vec3 way = atRest.rotateBack(wayTo(particle));
    const float azimuth = atan2(way.x, way.z);
    const auto [anchor, distance] = toMiddle[particle];
    const float reach = anchor == Tether::kNone ? kUnjoined : distance;
    places_[particle] = {reach * sin(azimuth), reach * cos(azimuth)};
  }

  const Affine<float> now = findAxes(cloth);
  const Vec3 up{0, 1, 0};
  const float side = dot(now.y, up + facing * 0.5F) < -0.1F ? -1 : 1;
  const Vec3 wanted = now.rotateBack(facing - up * 2.0F);
  const float turn = std::round(atan2(wanted.x, wanted.z) / (kPi / 2)) * (kPi / 2);
  for (auto& [right, forward, leastRadius] : places_) {
    const float turned = right * sin(turn) + forward * cos(turn);
    right = side * (right * cos(turn) - forward * sin(turn));
    forward = turned;
    // The cap is a superellipse, whose corners are round.
    const float across = right / (isWoven_ ? kWovenCapAtSide : kCapAtSide);
    const float along = forward / (forward > 0 ? kCapAtChin : kCapBehind);
    leastRadius = sqrt(sqrt(across * across * across * across + along * along * along * along));
  }
}

Vec3 Cap::directionOf(int particle, float radius, float width, float height) const {
  constexpr float kMaxAlong = 2.5F;  // rad, beyond which all counts as being under the head
  const Place& place = places_[particle];
  constexpr float kMaxAcross = 1.2F;  // rad, beyond which all counts as being beside it
  float across = std::clamp(place.right / (radius * width), -kMaxAcross, kMaxAcross);
  float arc = place.forward / (radius * (width + height) / 2);
  if (isWoven_) {
    // The first terms of the net's series. Its yarns shear by the area between them and the axes.
    const float shear = std::min(std::abs(across * arc), kPi / 2);
    arc /= cos(across * (1 - shear * shear / 18));
    across *= 1 - shear * shear / 6;
  } else {
    arc *= kMeridianStretch;
  }
  // The angle at which an ellipse's arc has this length, to first order in its flattening.
  const float even = std::clamp(arc, -kMaxAlong, kMaxAlong);
  const float along = even - (width - height) / (2 * (width + height)) * sin(2 * even);
  return {sin(across), cos(across) * cos(along), cos(across) * sin(along)};
}

/// The cloth runs from the cap's edge down a meridian, and from the equator straight down.
[[gnu::cold]] std::pair<Vec3, float> Cap::homeOf(int particle, float radius) const {
  const auto [right, forward, leastRadius] = places_[particle];
  const float atEdge = std::max(radius, leastRadius);
  const Vec3 edge = directionOf(particle, atEdge);
  const float beyond = length(Vec3{right, 0, forward}) * (1 / radius - 1 / atEdge);
  const Vec3 outward{edge.x, 0, edge.z};
  const float polar = atan2(length(outward), edge.y) + beyond;
  const float onDome = std::min(polar, kPi / 2);
  return {normalize(outward) * sin(onDome) + Vec3{0, cos(onDome) - (polar - onDome), 0}, beyond};
}

[[gnu::cold]] Affine<float> Cap::findAxes(const ClothSolver& cloth) const {
  Vec3 right;
  Vec3 forward;
  for (int particle = 0; particle < int(places_.size()); ++particle) {
    const Place& place = places_[particle];
    if (length(Vec3{place.right, 0, place.forward}) > neighbourhood_) continue;
    const Vec3 way = cloth.at(particle) - cloth.at(middle_);
    right += way * place.right;
    forward += way * place.forward;
  }
  return axesOf(cross(normalize(forward), normalize(right)), normalize(forward));
}

[[gnu::cold]] Quat Cap::findRotation(const ClothSolver& cloth) const {
  const auto [x, y, z, origin] = findAxes(cloth);
  if (length(x) < 0.5F) return {};  // the cloth is crushed to a line there
  return turnBetween(kRestJoint, {toDouble(x), toDouble(y), toDouble(z), {}});
}

}  // namespace cg
