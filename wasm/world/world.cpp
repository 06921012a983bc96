#include "world/world.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "world/step.h"

namespace cg {
namespace {

/// Reserved at the start. Made later, the lists would sit in the middle of the heap and split it.
constexpr size_t kReservedBodies = 64;
constexpr size_t kReservedColliders = 64;

}  // namespace

[[gnu::cold]] World::World(const WorldDesc& desc)
    : desc_(desc), environment_{desc.gravity, desc.wind} {
  reserveBodies(kReservedBodies);
  colliders().reserve(kReservedColliders);
  if (desc.floor) colliders().add(Collider::floorAt(*desc.floor));
}

[[gnu::cold]] void World::reserveBodies(size_t count) {
  bodies_.reserve(count);
  islands_.reserve(count);
  entries_.reserve(count);  // last, because its capacity stands for all three
}

[[gnu::cold]] World::Entry& World::addBody(std::shared_ptr<Body> body,
                                           std::unique_ptr<Mesher> mesher) {
  if (colliders().hasSolids()) body->prepareToMeetSolids(colliders().hasMeshes());
  if (!bodies_.empty()) {
    bodies_.front()->prepareForCompany();  // the others have been prepared when they came
    body->prepareForCompany();
  }
  if (!blades_.empty()) {
    body->prepareToBeCut();
    mesher->prepareToBeCut();
  }
  if (entries_.size() == entries_.capacity()) reserveBodies(2 * entries_.size());
  mesher->draw(1);
  bodies_.push_back(body.get());
  const int id = body->touches().bodyId = nextId();
  return entries_.emplace_back(Entry{id, std::move(body), std::move(mesher)});
}

[[gnu::cold]] void World::replaceBody(int id, std::unique_ptr<Body> body) {
  std::unique_ptr<Mesher> mesher = findBody(id)->mesher->forRebuilt(*body);
  mesher->draw(clock_.blend());
  replace({id, std::move(body), std::move(mesher)});
}

[[gnu::cold]] void World::replace(Entry entry) {
  Entry* place = findBody(entry.id);
  entry.body->touches().bodyId = entry.id;
  for (const auto& stitch : stitches_) stitch->replaceBody(*place->body, *entry.body);
  bodies_[place - entries_.data()] = entry.body.get();
  *place = std::move(entry);
}

[[gnu::cold]] void World::removeBody(int id) {
  const auto index = findBody(id) - entries_.data();
  for (size_t each = stitches_.size(); each-- > 0;) {
    const Stitch& stitch = *stitches_[each];
    if (&stitch.body(0) == bodies_[index] || &stitch.body(1) == bodies_[index])
      removeStitch(stitch);
  }
  bodies_.erase(bodies_.begin() + index);
  entries_.erase(entries_.begin() + index);
}

[[gnu::cold]] int World::addWearer(Entry& entry, std::unique_ptr<Wearer> wearer) {
  entry.wearer = std::move(wearer);
  colliders().update();
  entry.wearer->putOn(environment_);
  entry.mesher->draw(clock_.blend());
  return entry.wearerId = nextId();
}

[[gnu::cold]] void World::removeWearer(Entry& entry) {
  entry.wearer->takeOff();
  entry.wearer.reset();
  entry.wearerId = 0;
}

World::Entry* World::findWearer(int id) {
  const auto found = std::ranges::find(entries_, id, &Entry::wearerId);
  return found != entries_.end() && found->wearer ? &*found : nullptr;
}

[[gnu::cold]] Collider* World::addCollider(const ColliderDesc& desc,
                                           std::unique_ptr<const TriangleMesh> mesh,
                                           RigidBody* rigid) {
  if (colliders().all().size() - (desc_.floor ? 1 : 0) == CG_MAX_COLLIDERS) return nullptr;
  if (!desc.shape.isPlane()) {
    for (Body* body : bodies_) body->prepareToMeetSolids(mesh != nullptr);
  }
  return &colliders().add({nextId(), desc, std::move(mesh), rigid});
}

[[gnu::cold]] RigidBody& World::addRigidBody(const RigidState& state) {
  auto& all = environment_.rigidBodies;
  islands_.reserve(std::bit_ceil(all.size() + 1));
  return *all.emplace_back(std::make_unique<RigidBody>(nextId(), state));
}

[[gnu::cold]] void World::removeRigidBody(const RigidBody& rigid) {
  for (size_t index = colliders().all().size(); index-- > 0;) {
    const Collider& collider = colliders().all()[index];
    if (collider.rigidBody() == &rigid) colliders().remove(&collider);
  }
  std::erase_if(environment_.rigidBodies, [&](const auto& each) { return each.get() == &rigid; });
}

[[gnu::cold]] Stitch& World::addStitch(StitchDesc desc, int a, int b) {
  for (const int id : {a, b}) {
    findBody(id)->body->prepareToBeStitched();
    findBody(id)->mesher->prepareToBeStitched();
  }
  islands_.reserve(std::bit_ceil(stitches_.size() + 1));
  Stitch& stitch = *stitches_.emplace_back(
      std::make_unique<Stitch>(nextId(), std::move(desc), *findBody(a)->body, *findBody(b)->body));
  for (const int side : {0, 1}) stitch.body(side).wake();
  return stitch;
}

[[gnu::cold]] void World::removeStitch(const Stitch& stitch) {
  for (const int side : {0, 1}) stitch.body(side).wake();
  std::erase_if(stitches_, [&](const auto& each) { return each.get() == &stitch; });
}

WindZone& World::addWindZone(const WindZoneDesc& desc) {
  return windZones().emplace_back(WindZone{nextId(), desc, desc});
}

[[gnu::cold]] SweptBlade& World::addBlade(const BladeEdge& edge, uint32_t layers) {
  for (const auto& [id, body, mesher, wearer, wearerId] : entries_) {
    body->prepareToBeCut();
    mesher->prepareToBeCut();
  }
  return blades_.emplace_back(SweptBlade{nextId(), layers, edge, edge});
}

[[gnu::cold]] void World::moveBlade(SweptBlade& blade, const BladeEdge& edge) {
  const BladeEdge from = std::exchange(blade.now, edge);
  for (Body* body : bodies_) {
    if ((body->filter().layers & blade.layers) == 0) continue;
    body->cut({from.handle, from.tip, edge.tip});
    body->cut({from.handle, edge.tip, edge.handle});
  }
}

void World::tick() {
  colliders().update();
  work_ = step(bodies_, {stitches_, environment_.rigidBodies}, environment_, islands_, jobs_);
  for (Collider& collider : colliders().all()) collider.endTick();
  for (const auto& rigid : environment_.rigidBodies) rigid->endTick();
  for (const auto& [id, body, mesher, wearer, wearerId] : entries_) {
    if (body->isAsleep()) continue;
    mesher->invalidate();
    for (const SweptBlade& blade : blades_) {
      if ((body->filter().layers & blade.layers) != 0) body->cutWhatPassed(blade.now);
    }
  }
  ++ticks_;
}

void World::present(float blend, bool all) {
  clock_.setBlend(blend);
  jobs_.run(entries_.size(), [&](int index) {
    const auto& [id, body, mesher, wearer, wearerId] = entries_[index];
    const int frame = mesher->frame();
    all || !body->isAsleep() ? mesher->draw(blend) : mesher->drawAsleep(blend);
    mesher->isFresh = mesher->frame() != frame;
  });
  for (const auto& stitch : stitches_) {
    const auto mesherOf = [&](int side) -> Mesher& {
      return *findBody(stitch->body(side).touches().bodyId)->mesher;
    };
    if (mesherOf(0).isFresh || mesherOf(1).isFresh) mesherOf(0).shadeSeam(*stitch, mesherOf(1));
  }
}

}  // namespace cg
