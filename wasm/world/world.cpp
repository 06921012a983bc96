#include "world/world.h"

#include <utility>

namespace cg {

World::World(uint32_t seed, const Environment& environment)
    : seed_(seed), firstWind_(environment.wind), environment_(environment) {}

template <class Kind>
Kind& World::add(std::unique_ptr<Kind> body) {
  Kind& added = *body;
  bodies_.push_back(std::move(body));
  added.present(1);
  return added;
}

Ghost& World::addGhost(const GhostOptions& options) {
  // Each has a seed of its own, so that two ghosts do not blink together.
  const uint32_t seed = scramble(seed_, ghostsMade_++);
  return add(std::make_unique<Ghost>(options, seed, environment_.floor.value_or(0)));
}

Sheet& World::addSheet(const SheetOptions& options, const SheetPlacement& placement) {
  return add(std::make_unique<Sheet>(options, placement));
}

void World::remove(const Body& body) {
  std::erase_if(bodies_, [&](const auto& candidate) { return candidate.get() == &body; });
}

Collider* World::addCollider(const ColliderShape& shape, Vec3d position) {
  if (environment_.colliders.size() == kMostColliders) return nullptr;
  return &environment_.colliders.emplace_back(shape, position);
}

void World::remove(const Collider& collider) {
  environment_.colliders.remove_if([&](const Collider& other) { return &other == &collider; });
}

void World::step(int ticks) {
  clock_ = {};
  run(ticks, 1);
}

void World::advance(double seconds) {
  if (seconds == 0) return;
  const int due = clock_.advance(seconds);
  run(due, clock_.blend());
}

void World::run(int ticks, float blend) {
  for (int tick = 0; tick < ticks; ++tick) {
    for (const auto& body : bodies_) body->tick(environment_);
    for (Collider& collider : environment_.colliders) collider.endTick();
    ++ticks_;
  }
  for (const auto& body : bodies_) body->present(blend);
}

void World::reset() {
  environment_.wind = firstWind_;
  for (Collider& collider : environment_.colliders) collider.reset();
  clock_ = {};
  ticks_ = 0;
  for (const auto& body : bodies_) {
    body->reset();
    body->present(1);
  }
}

uint64_t World::hash() const {
  Hash hash;
  hash.add(seed_);
  hash.add(ticks_);
  hash.add(environment_.gravity);
  hash.add(environment_.wind);
  if (environment_.floor) hash.add(*environment_.floor);
  for (const auto& body : bodies_) body->addTo(hash);
  for (const Collider& collider : environment_.colliders) collider.addTo(hash);
  return hash.value();
}

}  // namespace cg
