#include "world/world.h"

#include <utility>

#include "world/memory.h"
#include "world/step.h"

namespace cg {
namespace {

/// Reserved at the start. Made later, the lists would sit in the middle of the heap and split it.
constexpr size_t kReservedBodies = 64;

}  // namespace

World::World(const WorldDesc& desc) : desc_(desc), environment_{desc.gravity, desc.wind} {
  entries_.reserve(kReservedBodies);
  bodies_.reserve(kReservedBodies);
  islands_.reserve(kReservedBodies);
  environment_.colliders.reserve(CG_MAX_COLLIDERS + 1);
  if (desc.floor) environment_.colliders.push_back(Collider::floorAt(*desc.floor));
}

World::Entry& World::addBody(std::unique_ptr<Body> body, std::unique_ptr<Mesher> mesher) {
  if (hasSolids()) body->prepareToMeetSolids();
  mesher->prepare();
  mesher->write(1);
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

bool World::hasSolids() const {
  return std::ranges::any_of(environment_.colliders,
                             [](const Collider& each) { return !each.shape().isPlane(); });
}

uint64_t World::memoryToMeetSolids() const {
  uint64_t total = 0;
  for (const Body* body : bodies_) total += body->memoryToMeetSolids();
  return total;
}

Collider* World::addCollider(const ColliderDesc& desc, std::unique_ptr<const TriangleMesh> mesh) {
  std::vector<Collider>& colliders = environment_.colliders;
  const auto beforeFloor = colliders.end() - (desc_.floor ? 1 : 0);
  if (beforeFloor - colliders.begin() == CG_MAX_COLLIDERS) return nullptr;
  if (!desc.shape.isPlane()) {
    for (Body* body : bodies_) body->prepareToMeetSolids();
  }
  return &*colliders.insert(beforeFloor, Collider(nextId(), desc, std::move(mesh)));
}

void World::removeCollider(int id) {
  std::erase_if(environment_.colliders, [&](const Collider& each) { return each.id() == id; });
}

void World::tick() {
  step(bodies_, environment_, islands_);
  for (Collider& collider : environment_.colliders) collider.endTick();
  ++ticks_;
}

void World::present(float blend) {
  clock_.setBlend(blend);
  for (const Entry& entry : entries_) entry.mesher->write(blend);
}

}  // namespace cg
