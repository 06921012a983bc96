#include "world/body.h"

#include <algorithm>

namespace cg {

void Body::beginTick(const Environment& environment) {
  for (Grab& grab : grabs_.all()) grab.beginTick(particleAt(grab.particle));
  onBeginTick(environment);
  substep_ = {0, substepCount()};
  const bool needsBounds =
      filter_.meetsBodies || environment.colliders.hasSolids() || sleep_.calmTicks > 0;
  bounds_ = needsBounds ? predictBounds() : Aabb{};
  environment.colliders.find(bounds_, filter_, colliders_);
  onCollidersFound();
}

void Body::visitState(StateArchive& archive) {
  grabs_.visitState(archive);
  archive.state(filter_.layers, filter_.meetsBodies);
  archive.state(sleep_.calmTicks, sleep_.islandSize, sleep_.isAsleep);
  archive.unhashed(sleep_.inputs, bounds_);
  archive.unhashed(filter_.ignored);  // `World::hash` adds which colliders these ids name
  if (archive.isLoading()) events_.clear();
  visitOwnState(archive);
}

size_t Body::measureState() {
  StateArchive measuring = StateArchive::forSaving(nullptr);
  visitState(measuring);
  return measuring.size();
}

void Body::saveInitialState(uint64_t descHash) {
  initial_.state.resize(measureState());
  initial_.descHash = descHash;
  StateArchive saving = StateArchive::forSaving(initial_.state.data());
  visitState(saving);
}

void Body::reset() {
  StateArchive loading = StateArchive::forLoading(initial_.state.data());
  visitState(loading);
}

Aabb Body::particleBounds() const {
  Aabb bounds;
  for (int particle = 0; particle < particleCount(); ++particle) {
    bounds.include(particleAt(particle));
  }
  return bounds;
}

bool Body::grab(int particle, Vec3d goal) {
  if (Grab* existing = grabs_.find(particle)) {
    existing->goal = goal;
    return true;
  }
  if (grabs_.full()) return false;
  onGrab(particle);
  grabs_.add(particle, particleAt(particle), goal);
  return true;
}

void Body::release(int particle) {
  grabs_.remove(particle);
  onRelease(particle);
}

void Body::releaseAll() {
  while (!grabs_.all().empty()) release(grabs_.all().back().particle);
}

}  // namespace cg
