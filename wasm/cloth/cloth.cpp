#include "cloth/cloth.h"

#include "cloth/contacts.h"
#include "cloth/grid_links.h"
#include "cloth/mesh_links.h"
#include "cloth/normals.h"

namespace cg {

namespace {

std::unique_ptr<Links> makeLinks(const Pattern& pattern, Stepping stepping) {
  if (pattern.links.empty()) return std::make_unique<GridLinks>(pattern, stepping);
  return std::make_unique<MeshLinks>(pattern, stepping);
}

}  // namespace

Cloth::Cloth(const Pattern& pattern, Stepping stepping)
    : grid_(pattern.grid),
      stepping_(stepping),
      links_(makeLinks(pattern, stepping)),
      tethers_(grid_),
      memory_(pattern, stepping),
      creases_(pattern, stepping),
      obstacles_(pattern),
      normals_(grid_.blocks()),
      airLoads_(grid_.blocks()) {
  particles_.target = toBlocks(grid_, pattern.rest);
  particles_.movable.resize(grid_.blocks());
  markPins(pattern);
  tethers_.tie(pattern.tethers);
  if (pattern.selfColliding) selfCollision_.emplace(pattern);
}

void Cloth::retailor(const Pattern& pattern, Stepping stepping) {
  stepping_ = stepping;
  memory_ = ShapeMemory(pattern, stepping);
  creases_ = Creases(pattern, stepping);
  obstacles_.retailor(pattern);
  if (!pattern.selfColliding) selfCollision_.reset();
  if (pattern.selfColliding && !selfCollision_) selfCollision_.emplace(pattern);
  repin(pattern);
}

void Cloth::repin(const Pattern& pattern) {
  links_->weigh(pattern, stepping_);
  if (selfCollision_) selfCollision_->weigh(pattern);
  markPins(pattern);
}

void Cloth::markPins(const Pattern& pattern) {
  for (int particle = 0; particle < grid_.particles(); ++particle) {
    const Cell cell = grid_.cell(particle);
    particles_.movable[cell.block][cell.lane] = pattern.inverseMass[particle] > 0 ? -1 : 0;
  }
  setMemoryStrength(memoryStrength_);
}

void Cloth::setMemoryStrength(float strength) {
  memoryStrength_ = strength;
  memory_.setStrength(strength, particles_);
}

void Cloth::aim(const Affine<float>& frame, std::span<const Vec3x4> rest) {
  const Affine<Float4> wide = splat(frame);
  Vec3x4* target = particles_.target.data();
  for (const Vec3x4& point : rest) *target++ = wide.apply(point);
}

void Cloth::restart(Vec3d origin) {
  origin_ = tickBefore_.origin = origin;
  particles_.position = particles_.predicted = tickBefore_.position = particles_.target;
  obstacles_.clear();
  particles_.velocity.assign(grid_.blocks(), Vec3x4{});
}

void Cloth::beginTick(const Environment& environment, const Air& air, Tangles tangles) {
  tickBefore_.origin = origin_;
  tickBefore_.position = particles_.position;
  obstacles_.gather(environment, origin_, particles_);
  if (selfCollision_) selfCollision_->findPairs(particles_, tangles);

  inAir_ = air.acts();
  if (!inAir_) return;
  if (air.exposure.empty()) computeNormals(grid_, particles_.position, normals_);
  for (size_t block = 0; block < air.exposure.size(); ++block) {
    normals_[block] = normalize(air.exposure[block]);
  }
  computeAirLoads(grid_, air, stepping_.seconds(), particles_, normals_, airLoads_);
}

void Cloth::predict(const UniformForces& forces) {
  integrate(particles_, forces, inAir_ ? airLoads_ : std::span<AirLoad>(), stepping_.seconds());
  creases_.solve(particles_);
  memory_.solve(particles_);
}

void Cloth::constrain(int substep, std::span<const Spheroid> solids) {
  tethers_.solve(particles_);
  for (int pass = 0; pass < stepping_.iterations; ++pass) links_->solve(particles_.position);
  const auto substeps = float(stepping_.substeps);
  if (selfCollision_) selfCollision_->solve(particles_, float(substep + 1) / substeps);
  for (const Spheroid& solid : solids) collide(particles_, solid);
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

void Cloth::carry(const Affine<float>& motion) {
  const Affine<Float4> wide = splat(motion);
  for (auto* points : {&particles_.position, &particles_.predicted, &particles_.target}) {
    for (Vec3x4& point : *points) point = wide.apply(point);
  }
  for (Vec3x4& velocity : particles_.velocity) velocity = wide.turn(velocity);
}

void Cloth::addTo(Hash& hash) const {
  hash.add(origin_);
  hash.add(particles_.position);
  hash.add(particles_.velocity);
  hash.add(particles_.predicted);
}

}  // namespace cg
