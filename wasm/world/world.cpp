#include "world/world.h"

#include <utility>

#include "world/memory.h"
#include "world/step.h"

namespace cg {
namespace {

/// Reserved at the start. Made later, the lists would sit in the middle of the heap and split it.
constexpr size_t kReservedBodies = 64;
constexpr size_t kReservedColliders = 64;

}  // namespace

World::World(const WorldDesc& desc) : desc_(desc), environment_{desc.gravity, desc.wind} {
  entries_.reserve(kReservedBodies);
  bodies_.reserve(kReservedBodies);
  islands_.reserve(kReservedBodies);
  colliders().reserve(kReservedColliders);
  if (desc.floor) colliders().add(Collider::floorAt(*desc.floor));
}

World::Entry& World::addBody(std::unique_ptr<Body> body, std::unique_ptr<Mesher> mesher) {
  if (hasSolids()) body->prepareToMeetSolids();
  mesher->prepare();
  mesher->draw(1);
  bodies_.push(body.get());
  islands_.reserve(bodies_.capacity());
  return entries_.emplace_back(Entry{nextId(), std::move(body), std::move(mesher)});
}

void World::removeBody(int id) {
  const auto index = findBody(id) - entries_.data();
  bodies_.erase(bodies_.begin() + index, bodies_.begin() + index + 1);
  entries_.erase(entries_.begin() + index);
}

uint64_t World::memoryToAddBody() const {
  // `bodies_` and the islands' four lists together take less than twice what the entries do.
  return 3 * memoryToGrow(entries_);
}

uint64_t World::memoryToMeetSolids() const {
  uint64_t total = 0;
  for (const Body* body : bodies_) total += body->memoryToMeetSolids();
  return total;
}

Collider* World::addCollider(const ColliderDesc& desc, std::unique_ptr<const TriangleMesh> mesh) {
  if (colliders().all().size() - (desc_.floor ? 1 : 0) == CG_MAX_COLLIDERS) return nullptr;
  if (!desc.shape.isPlane()) {
    for (Body* body : bodies_) body->prepareToMeetSolids();
  }
  return &colliders().add({nextId(), desc, std::move(mesh)});
}

void World::tick() {
  colliders().update();
  step(bodies_, environment_, islands_);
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
