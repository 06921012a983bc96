// Adds each kind of body to a world, together with the mesher that draws it.
#pragma once

#include <algorithm>
#include <memory>
#include <type_traits>
#include <utility>

#include "cloth/build/build_mesh.h"
#include "cloth/build/build_sheet.h"
#include "cloth/build/proxy.h"
#include "ghost/polar_ghost.h"
#include "ghost/worn_ghost.h"
#include "meshing/cloth_mesher.h"
#include "meshing/ghost_mesher.h"
#include "meshing/rope_mesher.h"
#include "world/world.h"

namespace cg {

/// The rope that a body is, or the Cloth or the PolarGhost that holds it.
template <class Type>
Type& as(Body& body) {
  if constexpr (std::is_base_of_v<ClothDriver, Type>) {
    return static_cast<Type&>(static_cast<ClothBody&>(body).driver());
  } else {
    return static_cast<Type&>(body);
  }
}

template <class MesherType, class Driver, class... MesherArguments>
World::Entry& addDriven(World& world, const std::shared_ptr<Driver>& driver,
                        MesherArguments&&... arguments) {
  return world.addBody(
      {driver, &driver->body()},
      std::make_unique<MesherType>(*driver, std::forward<MesherArguments>(arguments)...));
}

/// A ghost's number is one more than the highest in its world, so it needs no counter.
inline uint32_t nextGhostNumber(BodyList bodies) {
  uint32_t next = 0;
  for (const Body* body : bodies) {
    if (const Ghost* ghost = Ghost::in(*body)) next = std::max(next, ghost->number() + 1);
  }
  return next;
}

inline World::Entry& createGhost(World& world, const GhostOptions& options,
                                 const GhostPlacement& placement) {
  auto ghost = std::make_shared<PolarGhost>(options, placement, world.desc().seed,
                                            nextGhostNumber(world.bodies()));
  return addDriven<GhostMesher>(world, ghost);
}

/// `entry` is that of a cloth that no ghost wears. A scale of 0 suits the cloth. Returns the id.
inline int createWornGhost(World& world, World::Entry& entry, const GhostOptions& options,
                           GhostPlacement placement) {
  auto& cloth = as<Cloth>(*entry.body);
  Cap cap(cloth.solver(), cloth.body().requireTopology(),
          {sin(placement.yaw), 0, cos(placement.yaw)});
  if (placement.scale == 0) placement.scale = WornGhost::scaleFor(cloth, cap);
  return world.addWearer(
      entry, std::make_unique<WornGhost>(cloth, std::move(cap), options, placement,
                                         world.desc().seed, nextGhostNumber(world.bodies())));
}

/// Sheets and meshes all have the world's seed, so that a gust reaches them together.
inline World::Entry& createSheet(World& world, const SheetOptions& options,
                                 const SheetPlacement& placement, MotionLimits limits = {}) {
  auto cloth =
      std::make_shared<Cloth>(buildSheet(options, placement), options, world.desc().seed, limits);
  return addDriven<ClothMesher>(world, cloth);
}

/// Null if no triangle has any area, or if the mesh cannot be bound to its proxy.
inline World::Entry* createMesh(World& world, const MeshSource& source, std::span<const float> uvs,
                                const FabricOptions& fabric, MotionLimits limits = {},
                                SourceShading shading = {}, const ProxySource* proxy = nullptr) {
  std::vector<Binding> bindings;
  std::optional<ClothBuild> build = buildMesh(proxy == nullptr ? source : proxy->mesh);
  if (build && proxy != nullptr) bindings = bindToProxy(source, *proxy, *build);
  if (proxy != nullptr && bindings.empty()) return nullptr;
  if (!build) return nullptr;
  auto cloth = std::make_shared<Cloth>(std::move(*build), fabric, world.desc().seed, limits);
  return &addDriven<ClothMesher>(world, cloth, source, uvs, shading, std::move(bindings));
}

inline World::Entry& createRope(World& world, RopeBuild build, std::span<const RopePin> pins,
                                const CollisionFilter& filter) {
  auto rope = std::make_shared<Rope>(std::move(build), pins, filter, world.environment());
  return world.addBody(rope, std::make_unique<RopeMesher>(*rope));
}

}  // namespace cg
