#include "world/world.h"

#include <utility>

#include "world/step.h"

namespace cg {
namespace {

/// Reserved at the start. Made later, the lists would sit in the middle of the heap and split it.
constexpr size_t kReservedBodies = 64;
constexpr size_t kReservedColliders = 64;

}  // namespace

World::World(const WorldDesc& desc) : desc_(desc), environment_{desc.gravity, desc.wind} {
  reserveBodies(kReservedBodies);
  colliders().reserve(kReservedColliders);
  if (desc.floor) colliders().add(Collider::floorAt(*desc.floor));
}

void World::reserveBodies(size_t count) {
  bodies_.reserve(count);
  islands_.reserve(count);
  entries_.reserve(count);  // last, because its capacity stands for all three
}

World::Entry& World::addBody(std::shared_ptr<Body> body, std::unique_ptr<Mesher> mesher) {
  if (colliders().hasSolids()) body->prepareToMeetSolids(colliders().hasMeshes());
  if (!bodies_.empty()) {
    bodies_.front()->prepareForCompany();  // the others have been prepared when they came
    body->prepareForCompany();
  }
  if (entries_.size() == entries_.capacity()) reserveBodies(2 * entries_.size());
  mesher->draw(1);
  bodies_.push_back(body.get());
  return entries_.emplace_back(Entry{nextId(), std::move(body), std::move(mesher)});
}

void World::replaceBody(int id, std::unique_ptr<Body> body) {
  std::unique_ptr<Mesher> mesher = findBody(id)->mesher->forRebuilt(*body);
  mesher->draw(clock_.blend());
  replace({id, std::move(body), std::move(mesher)});
}

void World::replace(Entry entry) {
  Entry* place = findBody(entry.id);
  bodies_[place - entries_.data()] = entry.body.get();
  *place = std::move(entry);
}

void World::removeBody(int id) {
  const auto index = findBody(id) - entries_.data();
  bodies_.erase(bodies_.begin() + index);
  entries_.erase(entries_.begin() + index);
}

Collider* World::addCollider(const ColliderDesc& desc, std::unique_ptr<const TriangleMesh> mesh) {
  if (colliders().all().size() - (desc_.floor ? 1 : 0) == CG_MAX_COLLIDERS) return nullptr;
  if (!desc.shape.isPlane()) {
    for (Body* body : bodies_) body->prepareToMeetSolids(mesh != nullptr);
  }
  return &colliders().add({nextId(), desc, std::move(mesh)});
}

void World::tick() {
  colliders().update();
  work_ = step(bodies_, environment_, islands_);
  for (Collider& collider : colliders().all()) collider.endTick();
  for (const Entry& entry : entries_) {
    if (!entry.body->isAsleep()) entry.mesher->invalidate();
  }
  ++ticks_;
}

void World::present(float blend, bool all) {
  clock_.setBlend(blend);
  for (const auto& [id, body, mesher] : entries_) {
    all || !body->isAsleep() ? mesher->draw(blend) : mesher->drawAsleep(blend);
  }
}

}  // namespace cg
