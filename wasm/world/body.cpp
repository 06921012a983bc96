#include "world/body.h"

#include <algorithm>

namespace cg {

void Body::beginTick(const Environment& environment) {
  for (Grab& grab : grabs_.all()) grab.beginTick(particleAt(grab.particle));
  wind_ = {environment, *this};
  onBeginTick(environment);
  const bool needsBounds =
      filter_.meetsBodies || environment.colliders.hasSolids() || sleep_.calmTicks > 0;
  bounds_ = needsBounds ? predictBounds() : Aabb{};
  environment.colliders.find(bounds_, filter_, colliders_);
}

float Body::findReach() {
  constexpr float kAllowance = 0.01F;  // m, for what its forces add in a tick
  if (reach_) return *reach_;
  float dragged = 0;
  for (const Collider* collider : colliders_) dragged = std::max(dragged, collider->maxTravel());
  for (const Grab& grab : grabs_.all())
    dragged = std::max(dragged, float(length(grab.to - particleAt(grab.particle))));
  const float travel = placeSurface();
  Surface& surface = surfaceContacts()->surface();
  surface.recordPlaces();
  surface.refit(true);
  return reach_.emplace(travel + dragged + kAllowance + maxPairReach(surface));
}

bool Body::mayTouch(Body& other) {
  const float reach = findReach() + other.findReach();
  const auto meetsPart = [&](Body& body, const Collider* part) {
    if (part == nullptr) return false;
    const Surface& surface = body.surfaceContacts()->surface();
    const Box box{toPoint(toFloat(part->bounds().min - surface.state.origin)),
                  toPoint(toFloat(part->bounds().max - surface.state.origin))};
    return surface.mayMeet({box, {Float4{}, Float4{}}}, body.findReach());
  };
  return meetsPart(*this, other.solidPart()) || meetsPart(other, solidPart()) ||
         surfaceContacts()->surface().mayMeet(other.surfaceContacts()->surface(), reach);
}

[[gnu::cold]] void Body::visitState(StateArchive& archive) {
  grabs_.visitState(archive);
  archive.state(filter_.layers, filter_.meetsBodies, windScale_);
  const size_t heard = touches_.points.size();
  archive.unhashed(touches_.points);
  archive.state(sleep_.calmTicks, sleep_.islandSize, sleep_.isAsleep);
  archive.unhashed(sleep_.inputs, bounds_);
  archive.unhashed(filter_.ignored);  // `World::hash` adds which colliders these ids name
  if (archive.isLoading()) {
    events_.clear();
    touches_.points.resize(std::max(heard, touches_.points.size()));
    reach_.reset();
  }
  visitOwnState(archive);
}

size_t Body::measureState() {
  StateArchive measuring = StateArchive::forSaving(nullptr);
  visitState(measuring);
  return measuring.size();
}

[[gnu::cold]] void Body::saveInitialState(uint64_t descHash) {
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

[[gnu::cold]] void Body::enableEvents(int types) {
  if ((types & CG_EVENT_CONTACT) != 0) touches_.points.resize(pointCount());
  events_.enable(types, eventLimits());
}

void Body::reportTouches() {
  touches_.endTick([&](int point, int other) {
    const int particle = particleOf(point);
    events_.push({CG_EVENT_CONTACT, particle, other, particleAt(particle)});
  });
}

[[gnu::cold]] void Body::blast(Vec3d centre, double radius, double speed) {
  for (int particle = 0; particle < particleCount(); ++particle) {
    const Vec3d offset = (particleAt(particle) - centre) * (1 / radius);
    if (dot(offset, offset) >= 1 || speed == 0) continue;
    addVelocity(particle, normalize(offset) * (speed * fadeOver(float(dot(offset, offset)))));
    wake();
  }
}

[[gnu::cold]] bool Body::grab(int particle, Vec3d goal) {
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
