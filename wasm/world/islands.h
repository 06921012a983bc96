// Groups bodies into islands, by sweep and prune along x and union-find. Two are in one island if
// they may touch, are stitched together, or may both push one rigid body. The bodies of an island
// are solved together. A body that meets no other is an island of one.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "contact/rigid_body.h"
#include "world/body.h"
#include "world/stitch.h"

namespace cg {

using BodyList = std::span<Body* const>;

/// Each list keeps the order that the world has.
struct Island {
  BodyList bodies;
  std::span<Stitch* const> stitches;
  std::span<RigidBody* const> rigidBodies;
  bool isAsleep = false;
  bool isCoupled = false;  ///< see `findCoupled`
  CgWork work{};           ///< of this tick
};

/// What may join bodies, besides their touching.
struct Joins {
  std::span<const std::unique_ptr<Stitch>> stitches{};
  std::span<const std::unique_ptr<RigidBody>> rigidBodies{};
};

class Islands {
 public:
  /// After this, `build` allocates nothing for up to that many of each kind of thing.
  void reserve(size_t count);

  /// Each body's bounds must be those of this tick. Islands are in the order of their first bodies.
  std::span<Island> build(BodyList bodies, Joins joins);
  /// Marks each two islands of which one reads where a rigid body is, while the other moves it.
  /// They cannot be solved at once. Each body's colliders must be those of this tick.
  void findCoupled();

 private:
  void join(int a, int b);
  void joinOverlapping(BodyList bodies);
  void joinByRigidBodies(const Body& body);
  void group(BodyList bodies, Joins joins);
  /// Lists items island by island. `bodyOf(item)` is the index of a body in its island, or
  /// negative.
  template <class Item, class Items, class BodyOf>
  void distribute(const Items& items, std::vector<Item*>& list,
                  std::span<Item* const> Island::*part, BodyOf bodyOf);
  int rootOf(int body);

  std::vector<int> parent_;    ///< for each body, an earlier one in its island, or itself
  std::vector<int> order_;     ///< scratch
  std::vector<int> islandOf_;  ///< for each body
  std::vector<Body*> bodies_;  ///< island by island, as are the next two
  std::vector<Stitch*> stitches_;
  std::vector<RigidBody*> rigidBodies_;
  std::vector<Island> islands_;
};

}  // namespace cg
