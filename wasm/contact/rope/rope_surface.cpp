#include "contact/rope/rope_surface.h"

#include <numeric>
#include <vector>

#include "contact/collider.h"

namespace cg {
namespace {

Particles makeParticles(int points) {
  const std::vector<Vec3x4> zeros((points + kLanes - 1) / kLanes);
  return {zeros, zeros, zeros, {}, std::vector<Mask4>(zeros.size(), Mask4{} - 1)};
}

/// At rest it is a straight line, so that distances at rest are those along the rope.
Surface makeSurface(const RopeDesc& desc, Particles& particles) {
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

RopeSurface::RopeSurface(const RopeDesc& desc, RopeState& state)
    : state_(state),
      particles_(makeParticles(desc.points)),
      damage_{std::vector<uint8_t>(desc.points - 1), {}},
      surface_(makeSurface(desc, particles_)) {
  SurfaceState& surface = surface_.state;
  surface.radius.resize(desc.points);
  surface.spacing = float(desc.spacing);
  surface.friction = kFloorFriction;
  surface.limits =
      ContactLimits::forStep(kTickSeconds / float(desc.substeps), ContactLimits::kNone);
  surface.damage = &damage_;
}

void RopeSurface::beginTick() {
  constexpr float kMinRadius = 0.001F;  // m, so that a rope of no width still has two sides
  SurfaceState& surface = surface_.state;
  surface.origin = state_.position[state_.position.size() / 2];
  surface.maxRadius = kMinRadius;
  for (int point = 0; point < int(surface.radius.size()); ++point) {
    const PointSettings& settings = state_.settings[point];
    const float radius = std::max(float(settings.diameter / 2), kMinRadius);
    surface.radius[point] = settings.collides != 0 ? radius : -1;
    surface.maxRadius = std::max(surface.maxRadius, radius);
    if (point > 0) damage_.brokenEdge[point - 1] = state_.isWhole(point - 1) ? 0 : 1;
  }
}

void RopeSurface::load(std::span<const ChainPoint> points, Substep substep) {
  surface_.state.substep = substep;
  const double perStep = kTicksPerSecond * substep.count;
  for (int point = 0; point < int(points.size()); ++point) {
    const Vec3d free = points[point].free;
    setLane(particles_.position[point / kLanes], point % kLanes, local(free));
    setLane(particles_.velocity[point / kLanes], point % kLanes,
            toFloat((free - state_.position[point]) * perStep));
    surface_.state.inverseMass[point] = float(points[point].inverseMass);
  }
  std::ranges::copy(particles_.position, particles_.predicted.begin());
  self_.solveWithItself({0, std::max(surface_.maxRadius(), 0.005F), false, true, false});
}

void RopeSurface::store(std::span<ChainPoint> points) {
  for (int point = 0; point < int(points.size()); ++point) {
    const Vec3 loaded = local(points[point].free);
    // What has moved the prediction gives no speed, and so moves the start of the substep too.
    const Vec3 recovery = getLane(particles_.predicted[point / kLanes], point % kLanes) - loaded;
    state_.position[point] += toDouble(recovery);
    points[point].free += toDouble(surface_.at(point) - loaded);
  }
}

}  // namespace cg
