// An upper bound on the bytes that a cloth's contact takes. See world/memory.h.
#pragma once

#include <algorithm>
#include <cstdint>

#include "contact/cloth/collision.h"

namespace cg {

struct SurfaceCounts {
  uint64_t points;
  uint64_t triangles;  ///< of a mesh; 0 for a sheet or a ghost
};

/// Bytes for those of the `wanted` parts that are not among the `present`.
inline uint64_t memoryForCollision(CollisionParts wanted, CollisionParts present,
                                   SurfaceCounts counts) {
  constexpr uint64_t kFixed = 12 * 1024;
  // These are for each point. A grid's surface is made from a topology that it then frees.
  constexpr uint64_t kGridSurface = 480;
  constexpr uint64_t kMeshSurface = 170;
  constexpr uint64_t kBalls = 388;
  constexpr uint64_t kForecast = 24;
  constexpr uint64_t kUntangler = 16;
  constexpr uint64_t kPerTriangle = 110;
  constexpr uint64_t kPerSolidContact = 60;
  constexpr uint64_t kPerSurfaceContact = 72;

  const auto [points, triangles] = counts;
  const uint64_t forSurfaces = kForecast * points + kPerSurfaceContact * maxContacts(points);
  uint64_t total = 0;
  const auto add = [&](bool needed, uint64_t size) { total += needed ? kFixed + size : 0; };
  add(wanted.any() && !present.any(),
      triangles == 0 ? kGridSurface * points : kMeshSurface * points + kPerTriangle * triangles);
  add(wanted.solids && !present.solids,
      (2 * kForecast + sizeof(float)) * points + kPerSolidContact * maxContacts(points));
  add(wanted.self && !present.self,
      (kBalls + kUntangler) * points + (triangles == 0 ? 0 : forSurfaces));
  add(wanted.bodies && !present.bodies, kUntangler * points + forSurfaces);
  return total;
}

}  // namespace cg
