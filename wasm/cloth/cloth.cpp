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
      obstacles_(pattern),
      normals_(grid_.blocks()),
      airLoads_(grid_.blocks()) {
  particles_.target = toBlocks(grid_, pattern.rest);
  particles_.movable.reserve(grid_.blocks());
  for (const Float4 inverseMass : toBlocks(grid_, pattern.inverseMass)) {
    particles_.movable.push_back(inverseMass > 0);
  }
  setMemoryStrength(1);
  if (pattern.selfColliding) selfCollision_.emplace(pattern);
}

void Cloth::retailor(const Pattern& pattern) {
  links_ = GridLinks(pattern, stepping_);
  creases_ = Creases(pattern, stepping_);
  obstacles_ = Obstacles(pattern);
  selfCollision_.reset();
  if (pattern.selfColliding) selfCollision_.emplace(pattern);
}

void Cloth::restart(Vec3d origin) {
  origin_ = tickBefore_.origin = origin;
  particles_.position = particles_.predicted = tickBefore_.position = particles_.target;
  particles_.velocity.assign(grid_.blocks(), Vec3x4{});
}

void Cloth::beginTick(const Environment& environment, const Air& air, bool untangling) {
  tickBefore_.origin = origin_;
  tickBefore_.position = particles_.position;
  obstacles_.gather(environment, origin_, particles_);
  if (selfCollision_) selfCollision_->findPairs(particles_, untangling);

  inAir_ = air.aero > 0 || std::any_of(air.pressure.begin(), air.pressure.end(),
                                       [](float pressure) { return pressure != 0; });
  if (!inAir_) return;
  computeNormals(grid_, particles_.position, normals_);
  computeAirLoads(grid_, air, stepping_.seconds(), particles_, normals_, airLoads_);
}

void Cloth::predict(const UniformForces& forces) {
  integrate(particles_, forces, inAir_ ? airLoads_ : std::span<AirLoad>(), stepping_.seconds());
  creases_.solve(particles_);
  memory_.solve(particles_);
}

void Cloth::constrain(int substep, std::span<const Spheroid> solids) {
  tethers_.solve(particles_);
  for (int pass = 0; pass < stepping_.iterations; ++pass) links_.solve(particles_.position);
  if (selfCollision_) selfCollision_->solve(particles_);
  for (const Spheroid& solid : solids) collide(particles_, solid);
  const auto substeps = float(stepping_.substeps);
  obstacles_.solve(particles_, float(substep) / substeps, float(substep + 1) / substeps);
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

void Cloth::addTo(Hash& hash) const {
  hash.add(origin_);
  hash.add(particles_.position);
  hash.add(particles_.velocity);
  hash.add(particles_.predicted);
}

}  // namespace cg
