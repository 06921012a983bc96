// Turns the C interface's handles into the things that they name.
#pragma once

#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "api/bodies.h"
#include "api/cloth_ghost.h"
#include "world/world.h"

namespace cg {

/// Every world of this process, in order of id.
std::vector<std::unique_ptr<World>>& allWorlds();
World* findWorld(CgWorld handle);

/// What a body's handle names. It converts to false if the handle is not valid.
template <class BodyType>
struct BodyRef {
  World* world = nullptr;
  BodyType* body = nullptr;
  Mesher* mesher = nullptr;

  explicit operator bool() const { return body != nullptr; }
  BodyType* operator->() const { return body; }
  /// Writes the mesh anew after a change that shows at once.
  void redraw() const { mesher->draw(world->clock().blend()); }
};

/// A ghost that wears a cloth names that cloth.
BodyRef<Body> findBody(CgBody handle);

/// `BodyType` is a kind of body, or of the driver that holds a cloth body.
template <class BodyType>
BodyRef<BodyType> findBodyOfKind(CgBody handle) {
  const BodyRef<Body> found = findBody(handle);
  if (!found || found->kind() != BodyType::kKind) return {};
  return {found.world, &as<BodyType>(*found.body), found.mesher};
}

struct ColliderRef {
  World* world = nullptr;
  Collider* collider = nullptr;  ///< null if the handle is not valid
};

ColliderRef findCollider(CgCollider handle);

/// Whether every one of the handles names a collider of this world.
bool areCollidersOf(World& world, std::span<const CgCollider> handles);

/// What a handle names in one of the worlds' lists. It converts to false if the handle is not
/// valid.
template <class Item>
struct ItemRef {
  World* world = nullptr;
  Item* item = nullptr;

  explicit operator bool() const { return item != nullptr; }
  Item* operator->() const { return item; }
};

/// `find(world)` gives null if that world has no such item.
template <class Find>
auto findInWorlds(Find find) {
  using Item = std::remove_pointer_t<std::invoke_result_t<Find, World&>>;
  for (const auto& world : allWorlds()) {
    if (Item* item = find(*world)) return ItemRef<Item>{world.get(), item};
  }
  return ItemRef<Item>{};
}

}  // namespace cg
