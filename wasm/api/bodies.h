// Adds each kind of body to a world, together with the mesher that draws it.
#pragma once

#include <memory>
#include <utility>

#include "cloth/build/build_mesh.h"
#include "cloth/build/build_sheet.h"
#include "meshing/cloth_mesher.h"
#include "meshing/ghost_mesher.h"
#include "meshing/rope_mesher.h"
#include "world/world.h"

namespace cg {

template <class MesherType, class BodyType, class... MesherArguments>
World::Entry& addWithMesher(World& world, std::unique_ptr<BodyType> body,
                            MesherArguments... arguments) {
  auto mesher = std::make_unique<MesherType>(*body, arguments...);
  return world.addBody(std::move(body), std::move(mesher));
}

/// A ghost's number is one more than that of the world's newest ghost, so it needs no counter.
inline uint32_t nextGhostNumber(BodyList bodies) {
  for (size_t index = bodies.size(); index-- > 0;) {
    if (bodies[index]->kind() != BodyKind::Ghost) continue;
    return static_cast<const Ghost*>(bodies[index])->number() + 1;
  }
  return 0;
}

inline World::Entry& createGhost(World& world, const GhostOptions& options,
                                 const GhostPlacement& placement) {
  auto ghost = std::make_unique<Ghost>(options, placement, world.desc().seed,
                                       nextGhostNumber(world.bodies()));
  return addWithMesher<GhostMesher>(world, std::move(ghost));
}

/// Sheets and meshes all have the world's seed, so that a gust reaches them together.
inline World::Entry& createSheet(World& world, const SheetOptions& options,
                                 const SheetPlacement& placement, MotionLimits limits = {}) {
  auto body = std::make_unique<ClothBody>(buildSheet(options, placement), options,
                                          world.desc().seed, limits);
  return addWithMesher<ClothMesher>(world, std::move(body));
}

/// Null if no triangle has any area.
inline World::Entry* createMesh(World& world, const MeshSource& source, std::span<const float> uvs,
                                const FabricOptions& fabric, MotionLimits limits = {},
                                SourceShading shading = {}) {
  std::optional<ClothBuild> build = buildMesh(source);
  if (!build) return nullptr;
  auto body = std::make_unique<ClothBody>(std::move(*build), fabric, world.desc().seed, limits);
  return &addWithMesher<ClothMesher>(world, std::move(body), source.indices, uvs, shading);
}

inline World::Entry& createRope(World& world, RopeBuild build, std::span<const RopePin> pins,
                                const CollisionFilter& filter) {
  return addWithMesher<RopeMesher>(
      world, std::make_unique<Rope>(std::move(build), pins, filter, world.environment()));
}

}  // namespace cg
