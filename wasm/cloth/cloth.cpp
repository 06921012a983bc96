#include "cloth/cloth.h"

#include <algorithm>

#include "cloth/contacts.h"
#include "cloth/normals.h"

namespace cg {

Cloth::Cloth(const Pattern& pattern, Stepping stepping)
    : grid_(pattern.grid),
      stepping_(stepping),
      links_(pattern, stepping),
      tethers_(pattern),
      memory_(pattern, stepping),
      creases_(pattern, stepping),
      normals_(grid_.blocks()),
      airLoads_(grid_.blocks()) {
  particles_.target = toBlocks(grid_, pattern.rest);
  particles_.movable.reserve(grid_.blocks());
  for (const Float4 inverseMass : toBlocks(grid_, pattern.inverseMass)) {
    particles_.movable.push_back(inverseMass > 0);
  }
  setMemoryStrength(1);
}

void Cloth::restart(Vec3d origin) {
  origin_ = tickBefore_.origin = origin;
  particles_.position = particles_.predicted = tickBefore_.position = particles_.target;
  particles_.velocity.assign(grid_.blocks(), Vec3x4{});
}

void Cloth::beginTick(const Air& air) {
  tickBefore_.origin = origin_;
  tickBefore_.position = particles_.position;

  inAir_ = air.aero > 0 || std::any_of(air.pressure.begin(), air.pressure.end(),
                                       [](float pressure) { return pressure != 0; });
  if (!inAir_) return;
  computeNormals(grid_, particles_.position, normals_);
  computeAirLoads(grid_, air, stepping_.seconds(), particles_, normals_, airLoads_);
}

void Cloth::substep(const UniformForces& forces, std::span<const Spheroid> solids,
                    std::optional<Floor> floor) {
  const float seconds = stepping_.seconds();
  integrate(particles_, forces, inAir_ ? airLoads_ : std::span<AirLoad>(), seconds);
  creases_.solve(particles_);
  memory_.solve(particles_);
  tethers_.solve(particles_);
  for (int pass = 0; pass < stepping_.iterations; ++pass) links_.solve(particles_.position);
  for (const Spheroid& solid : solids) collide(particles_, solid);
  if (floor) collide(particles_, *floor, seconds);
}

void Cloth::recentre(Vec3 shift) {
  origin_ += toDouble(shift);
  for (Vec3x4& position : particles_.position) position -= splat(shift);
  for (Vec3x4& predicted : particles_.predicted) predicted -= splat(shift);
}

void Cloth::teleport(Vec3d origin) {
  tickBefore_.origin += origin - origin_;
  origin_ = origin;
}

std::optional<Floor> Cloth::floorUnder(const Environment& environment, float clearance,
                                       float friction) const {
  if (!environment.floor) return std::nullopt;
  return Floor{float(*environment.floor - origin_.y) + clearance, friction};
}

void Cloth::addTo(Hash& hash) const {
  hash.add(origin_);
  hash.add(particles_.position);
  hash.add(particles_.velocity);
  hash.add(particles_.predicted);
}

}  // namespace cg
