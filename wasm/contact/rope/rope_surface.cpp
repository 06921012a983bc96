#include "contact/rope/rope_surface.h"

#include <numeric>
#include <vector>

#include "contact/collider.h"
#include "math/scalar.h"

namespace cg {
namespace {

[[gnu::cold]] Particles makeParticles(int points) {
  const std::vector<Vec3x4> zeros((points + kLanes - 1) / kLanes);
  return {zeros, zeros, zeros, {}, std::vector<Mask4>(zeros.size(), Mask4{} - 1)};
}

/// At rest it is a straight line, so that distances at rest are those along the rope.
[[gnu::cold]] Surface makeSurface(const RopeDesc& desc, Particles& particles) {
  std::vector<int> points(desc.points);
  std::iota(points.begin(), points.end(), 0);
  std::vector<Vec3> rest(desc.points);
  std::vector<Edge> edges(desc.points - 1);
  for (const int point : points) {
    rest[point].x = float(point * desc.spacing);
    if (point > 0) edges[point - 1] = {point - 1, point};
  }
  return {{rest, points, edges, {}}, particles};
}

}  // namespace

[[gnu::cold]] RopeSurface::RopeSurface(const RopeDesc& desc, RopeState& state, Touches& touches)
    : state_(state),
      particles_(makeParticles(desc.points)),
      damage_{std::vector<uint8_t>(desc.points - 1), {}},
      surface_(makeSurface(desc, particles_)) {
  surface_.addNodes();
  surface_.seams.prepare(surface_.pointCount());
  SurfaceState& surface = surface_.state;
  surface.radius.resize(desc.points);
  surface.touches = &touches;
  surface.friction = kFloorFriction;
  surface.damage = &damage_;
  contacts_.self = {.isOn = true, .friction = kFloorFriction};
}

void RopeSurface::place() {
  constexpr float kMinRadius = 0.001F;  // m, so that a rope of no width still has two sides
  SurfaceState& surface = surface_.state;
  surface.origin = state_.position[state_.position.size() / 2];
  surface.maxRadius = kMinRadius;
  surface.spacing = float(state_.longestRestLength());
  double along = 0;
  for (int point = 0; point < int(surface.radius.size()); ++point) {
    const PointSettings& settings = state_.settings[point];
    const float radius = std::max(float(settings.diameter / 2), kMinRadius);
    surface.radius[point] = settings.collides != 0 ? radius : -1;
    surface.maxRadius = std::max(surface.maxRadius, radius);
    if (point > 0) damage_.brokenEdge[point - 1] = state_.isWhole(point - 1) ? 0 : 1;
    if (point > 0) surface_.setRest(point, {float(along += state_.restLength[point - 1]), 0, 0});
  }
  copyPoints();
}

void RopeSurface::copyPoints() {
  for (int point = 0; point < kLanes * particles_.blocks(); ++point) {
    const Vec3d place = state_.position[std::min<size_t>(point, state_.position.size() - 1)];
    setLane(particles_.position[point / kLanes], point % kLanes, local(place));
  }
}

void RopeSurface::load(std::span<const ChainPoint> points, Substep substep) {
  surface_.state.substep = substep;
  surface_.state.limits = ContactLimits::forStep(surface_.seconds(), ContactLimits::kNone);
  copyPoints();
  surface_.recordStart();
  for (int point = 0; point < int(points.size()); ++point) {
    const Vec3 move = toFloat(points[point].position - state_.position[point]);
    setLane(particles_.velocity[point / kLanes], point % kLanes, move * (1 / surface_.seconds()));
    surface_.node(point).inverseMass = float(points[point].inverseMass);
  }
  for (int block = 0; block < particles_.blocks(); ++block) {
    particles_.position[block] += particles_.velocity[block] * surface_.seconds();
    particles_.predicted[block] = particles_.position[block];
  }
  surface_.load();
  for (int point = 0; point < int(points.size()); ++point) {
    const ContactPlane& plane = points[point].contact;
    if (plane.push <= 0) continue;
    // The direct solve has had its friction already, so only what pairs add counts as sliding.
    Node& node = surface_.node(point);
    node.touch();
    node.support = toPoint(toFloat(plane.normal));
    node.supportFriction = float(plane.friction);
    node.addGrip(float(plane.friction * plane.push) * node.inverseMass, node.motion());
  }
}

double RopeSurface::store(std::span<ChainPoint> points) {
  double deepest = 0;
  for (int index = 0; index < int(points.size()); ++index) {
    ChainPoint& point = points[index];
    const Node& node = surface_.node(index);
    Vec3d moved = toDouble(fromPoint(node.end) - surface_.at(index));
    Vec3d shift = toDouble(fromPoint(node.shift));
    const double drawn = -dot(point.position - point.free, normalize(moved - shift));
    deepest = std::max(
        deepest, std::min(drawn, length(moved - shift)) / std::abs(surface_.state.radius[index]));
    const auto stopAt = [&](const ContactPlane& plane, Vec3d place) {
      const double room = std::max(0.0, dot(plane.normal, place) - plane.height);
      moved -= plane.normal * std::min(0.0, dot(plane.normal, moved) + room);
      shift -= plane.normal * std::min(0.0, dot(plane.normal, shift) + room);
    };
    for (int first = std::max(index - 1, 0); first <= index && first + 1 < int(points.size());
         ++first) {
      const ChainPoint& start = points[first];
      stopAt(start.segmentContact, mix(start.position, points[first + 1].position, start.along));
    }
    stopAt(point.contact, point.position);
    point.position += moved;
    state_.position[index] += shift;
  }
  return deepest;
}

}  // namespace cg
