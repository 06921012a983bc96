// The C interface to blades that stay in a world.
#include <vector>

#include "api/arguments.h"
#include "api/cloth_ghost.h"
#include "api/handles.h"
#include "api/out_of_memory.h"

using namespace cg;

namespace {

ItemRef<SweptBlade> findBlade(CgSweptBlade handle) {
  return findInWorlds(
      [&](World& world) { return findById(world.blades(), handle, &SweptBlade::id); });
}

BladeEdge readEdge(const CgBladeEdge& edge) {
  return {cg::fromC(edge.handle), cg::fromC(edge.tip)};
}

}  // namespace

[[gnu::cold]] CgSweptBlade cgCreateBlade(CgWorld handle, const CgBladeEdge* edge, uint32_t layers) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (edge == nullptr) return CG_ERROR_ARGUMENT;
  if (world->blades().size() == CG_MAX_BLADES) return CG_ERROR_LIMIT;
  return unlessOutOfMemory([&] { return world->addBlade(readEdge(*edge), layers).id; });
}

[[gnu::cold]] CgResult cgDestroyBlade(CgSweptBlade handle) {
  const auto blade = findBlade(handle);
  if (!blade) return CG_ERROR_HANDLE;
  std::erase_if(blade.world->blades(), [&](const SweptBlade& each) { return each.id == handle; });
  return CG_OK;
}

[[gnu::cold]] CgResult cgBladeMoveTo(CgSweptBlade handle, const CgBladeEdge* edge) {
  const auto blade = findBlade(handle);
  if (!blade) return CG_ERROR_HANDLE;
  if (edge == nullptr) return CG_ERROR_ARGUMENT;
  blade.world->moveBlade(*blade.item, readEdge(*edge));
  return CG_OK;
}
