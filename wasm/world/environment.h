// What the world does to every body in it.
#pragma once

#include <memory>
#include <vector>

#include "contact/broad_phase.h"
#include "contact/rigid_body.h"
#include "world/id.h"
#include "world/wind.h"

namespace cg {

struct Environment {
  Vec3 gravity{};  ///< m/s²
  Vec3 wind{};     ///< m/s
  Colliders colliders{};
  std::vector<WindZone> windZones{};  ///< in order of id, as is the next
  std::vector<std::unique_ptr<RigidBody>> rigidBodies{};

  /// Null if there is none.
  [[nodiscard]] RigidBody* findRigidBody(int id) const {
    const auto* found = findById(rigidBodies, id, &RigidBody::id);
    return found == nullptr ? nullptr : found->get();
  }
};

}  // namespace cg
