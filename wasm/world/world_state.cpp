// The world's state: its hash, its reset and its snapshots.
#include <algorithm>
#include <utility>

#include "world/world.h"

namespace cg {
namespace {

/// What a snapshot starts with.
struct SnapshotHeader {
  int32_t worldId;
  uint32_t size;  ///< bytes, with this header
};

/// Rigid bodies and their colliders are another engine's, which has their state.
bool isOwn(const Collider& collider) { return collider.rigidBody() == nullptr; }

void addDesc(Hash& hash, const ColliderDesc& desc) {
  const auto& [kind, core, radius, taper, mesh] = desc.shape;
  hash.add(kind);
  hash.add(core);
  hash.add(radius);
  hash.add(taper);
  hash.add(mesh != nullptr ? mesh->hash() : 0);
  hash.add(desc.friction);
  hash.add(desc.layers);
}

}  // namespace

[[gnu::cold]] void World::visitState(StateArchive& archive) {
  archive.state(ticks_, environment_.gravity, environment_.wind);
  archive.unhashed(clock_);
  for (Collider& collider : colliders().all()) {
    if (!isOwn(collider)) continue;
    ColliderState state = collider.state();
    auto& [position, goal, rotation, goalRotation, teleporting, earlier, scale] = state;
    archive.state(position, goal, rotation, goalRotation, teleporting);
    archive.unhashed(earlier, scale);  // `hash` adds the shape as it is scaled
    if (archive.isLoading()) collider.setState(state);
  }
  if (archive.isLoading()) colliders().onMoved();
  for (WindZone& zone : windZones()) archive.state(zone.now);
  for (SweptBlade& blade : blades_) archive.state(blade.now, blade.layers);
  for (const auto& stitch : stitches_) stitch->visitState(archive);
  for (const Entry& entry : entries_) {
    entry.body->visitState(archive);
    if (entry.wearer) entry.wearer->visitState(archive);
  }
}

[[gnu::cold]] uint64_t World::hash() {
  StateArchive archive = StateArchive::forHashing();
  Hash& hash = archive.hash();
  hash.add(desc_.seed);
  hash.add(desc_.floor.has_value());
  for (const Collider& collider : colliders().all()) {
    if (isOwn(collider)) addDesc(hash, collider.desc());
  }
  for (const auto& stitch : stitches_) {
    stitch->addDescTo(hash);
    for (const int side : {0, 1})
      hash.add(int(std::ranges::find(bodies_, &stitch->body(side)) - bodies_.begin()));
  }
  for (Body* body : bodies_) {
    hash.add(body->descHash());
    for (const Collider& collider : colliders().all()) {
      if (isOwn(collider)) hash.add(body->filter().ignores(collider));
    }
  }
  visitState(archive);
  return hash.value();
}

[[gnu::cold]] void World::reset() {
  ticks_ = 0;
  environment_.gravity = desc_.gravity;
  environment_.wind = desc_.wind;
  clock_ = {};
  for (Collider& collider : colliders().all()) collider.reset();
  colliders().onMoved();
  for (WindZone& zone : windZones()) zone.now = zone.first;
  for (SweptBlade& blade : blades_) blade.now = blade.first;
  for (const auto& stitch : stitches_) stitch->reset();
  for (Body* body : bodies_) body->reset();
  colliders().update();
  for (const Entry& entry : entries_) {
    if (entry.wearer) entry.wearer->putOn(environment_);
  }
  present(1);
}

/// Lists what there is in the world. In loading it only compares, and changes nothing.
[[gnu::cold]] bool World::visitIds(StateArchive& archive) {
  Hash ids;
  for (const Collider& collider : colliders().all()) {
    if (isOwn(collider)) ids.add(collider.id());
  }
  for (const Entry& entry : entries_) ids.addEach(entry.id, entry.wearerId);
  for (const auto& stitch : stitches_) ids.add(stitch->id());
  for (const WindZone& zone : windZones()) ids.add(zone.id);
  for (const SweptBlade& blade : blades_) ids.add(blade.id);
  uint64_t stored = ids.value();
  archive.state(stored);
  return stored == ids.value();
}

/// In loading it changes nothing, and makes a new entry for each body that has been rebuilt since.
[[gnu::cold]] std::vector<World::Entry> World::visitBuilds(StateArchive& archive) {
  std::vector<Entry> rebuilt;
  for (const Entry& entry : entries_) {
    std::unique_ptr<Body> body = entry.body->visitBuild(archive);
    if (!body) continue;
    std::unique_ptr<Mesher> mesher = entry.mesher->forRebuilt(*body);
    rebuilt.push_back({entry.id, std::move(body), std::move(mesher)});
  }
  return rebuilt;
}

[[gnu::cold]] void World::visitSnapshot(StateArchive& archive) {
  for (Entry& entry : visitBuilds(archive)) replace(std::move(entry));
  for (Body* body : bodies_) body->visitInitialState(archive);
  visitState(archive);
}

[[gnu::cold]] size_t World::snapshot(std::byte* out) {
  StateArchive archive = StateArchive::forSaving(out);
  SnapshotHeader header{id_, 0};
  archive.state(header);
  visitIds(archive);
  visitSnapshot(archive);
  header.size = uint32_t(archive.size());
  StateArchive::forSaving(out).state(header);
  return archive.size();
}

[[gnu::cold]] CgError World::restore(std::span<const std::byte> snapshot) {
  StateArchive archive = StateArchive::forLoading(snapshot.data());
  SnapshotHeader header{};
  if (snapshot.size() >= sizeof header) archive.state(header);
  if (header.worldId != id_ || header.size != snapshot.size()) return CG_ERROR_FOREIGN_SNAPSHOT;
  if (!visitIds(archive)) return CG_ERROR_STALE_SNAPSHOT;
  visitSnapshot(archive);
  present(clock_.blend());
  return CG_OK;
}

}  // namespace cg
