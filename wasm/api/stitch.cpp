// The C interface to stitches.
#include <utility>

#include "api/arguments.h"
#include "api/cloth_ghost.h"
#include "api/handles.h"
#include "api/out_of_memory.h"

using namespace cg;

namespace {

ItemRef<Stitch> findStitch(CgStitch handle) {
  return findInWorlds([&](World& world) {
    const auto* found = findById(world.stitches(), handle, &Stitch::id);
    return found == nullptr ? nullptr : found->get();
  });
}

}  // namespace

[[gnu::cold]] CgStitch cgCreateStitch(CgWorld handle, const CgStitchDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (def == nullptr || !isArray(def->pairs, def->pairCount, 1, CG_MAX_STITCH_PAIRS) ||
      !(def->length >= 0) || !(def->breakForce >= 0)) {
    return CG_ERROR_ARGUMENT;
  }
  for (int index = 0; index < 2 * def->pairCount; ++index) {
    const World::Entry* entry = world->findBody(index % 2 == 0 ? def->a : def->b);
    if (entry == nullptr) return CG_ERROR_HANDLE;
    if (!isIndex(def->pairs[index], entry->body->particleCount())) return CG_ERROR_ARGUMENT;
    if (entry->body->pointOf(def->pairs[index]) < 0) return CG_ERROR_DEGENERATE;
  }
  if (world->stitches().size() == CG_MAX_STITCHES) return CG_ERROR_LIMIT;
  return unlessOutOfMemory([&] {
    StitchDesc desc{{}, def->length, def->breakForce};
    desc.pairs.resize(def->pairCount);
    for (int index = 0; index < 2 * def->pairCount; ++index)
      desc.pairs[index / 2][index % 2] = def->pairs[index];
    return world->addStitch(std::move(desc), def->a, def->b).id();
  });
}

[[gnu::cold]] CgResult cgDestroyStitch(CgStitch handle) {
  const auto stitch = findStitch(handle);
  if (!stitch) return CG_ERROR_HANDLE;
  stitch.world->removeStitch(*stitch.item);
  return CG_OK;
}

[[gnu::cold]] double cgStitchGetForce(CgStitch handle) {
  const auto stitch = findStitch(handle);
  return stitch ? stitch->force() : double(CG_ERROR_HANDLE);
}

[[gnu::cold]] CgResult cgStitchGetPair(CgStitch handle, int32_t pair, CgStitchPair* out) {
  const auto stitch = findStitch(handle);
  if (!stitch) return CG_ERROR_HANDLE;
  if (out == nullptr || !isIndex(pair, stitch->pairCount())) return CG_ERROR_ARGUMENT;
  *out = {stitch->particle(pair, 0), stitch->particle(pair, 1), stitch->isWhole(pair)};
  return CG_OK;
}

[[gnu::cold]] CgResult cgStitchPollEvent(CgStitch handle, CgEvent* out) {
  const auto stitch = findStitch(handle);
  return stitch ? pollEvent(stitch->events(), out) : CG_ERROR_HANDLE;
}
