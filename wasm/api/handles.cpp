#include "api/handles.h"

namespace cg {

std::vector<std::unique_ptr<World>>& allWorlds() {
  static std::vector<std::unique_ptr<World>> worlds;
  return worlds;
}

World* findWorld(CgWorld handle) {
  const auto* found = findById(allWorlds(), handle, &World::id);
  return found == nullptr ? nullptr : found->get();
}

BodyRef<Body> findBody(CgBody handle) {
  for (const auto& world : allWorlds()) {
    const World::Entry* entry = world->findBody(handle);
    if (entry == nullptr) entry = world->findWearer(handle);
    if (entry != nullptr) return {world.get(), entry->body.get(), entry->mesher.get()};
  }
  return {};
}

ColliderRef findCollider(CgCollider handle) {
  for (const auto& world : allWorlds()) {
    const std::span<Collider> all = world->colliders().all();
    Collider* collider = findById(all, handle, &Collider::id);
    if (collider != nullptr && !collider->isFloor()) return {world.get(), collider};
  }
  return {};
}

bool areCollidersOf(World& world, std::span<const CgCollider> handles) {
  return std::ranges::all_of(handles,
                             [&](CgCollider each) { return findCollider(each).world == &world; });
}

}  // namespace cg
