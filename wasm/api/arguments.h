// Checks the C interface's arguments, and converts between its structs and the engine's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "api/cloth_ghost.h"
#include "contact/collider.h"
#include "geometry/aabb.h"
#include "geometry/blade.h"
#include "world/events.h"
#include "world/tunable.h"

namespace cg {

inline bool isIndex(int64_t index, int64_t count) { return index >= 0 && index < count; }

/// Whether an array has from `min` to `max` items. An empty one may be null.
inline bool isArray(const void* items, int32_t count, int32_t min = 0, int32_t max = INT32_MAX) {
  return count >= min && count <= max && (items != nullptr || count == 0);
}

template <class Index>
bool areIndices(std::span<const Index> indices, int count) {
  return std::ranges::all_of(indices, [&](Index index) { return isIndex(index, count); });
}

/// Sets options by name. False if one is unknown or out of range, or is a count that is fixed.
bool setOptions(std::span<Tunable> table, const CgOption* options, int32_t count,
                bool countsAreFixed = false);

inline Vec3d fromC(CgVec3 v) { return {v.x, v.y, v.z}; }
inline Quat fromC(CgQuat q) { return {float(q.x), float(q.y), float(q.z), float(q.w)}; }
inline Blade fromC(const CgBlade& blade) {
  return {fromC(blade.a), fromC(blade.b), fromC(blade.c)};
}
inline CgVec3 toC(Vec3d v) { return {v.x, v.y, v.z}; }
inline CgBounds toC(const Aabb& box) { return {toC(box.min), toC(box.max)}; }

/// Whether there are triangles, within the limits, whose indices all name one of the positions.
inline bool areTriangles(const CgVec3* positions, int32_t vertexCount, const uint32_t* indices,
                         int32_t indexCount) {
  return isArray(positions, vertexCount, 1, CG_MAX_VERTICES) &&
         isArray(indices, indexCount, 3, 3 * CG_MAX_TRIANGLES) && indexCount % 3 == 0 &&
         areIndices(std::span(indices, indexCount), vertexCount);
}

/// Only a capsule can taper.
inline bool isConvex(const CgColliderDef& def) {
  const bool isCapsule = def.kind == CG_SHAPE_ROUNDED_BOX && def.core.x == 0 && def.core.z == 0;
  return (def.kind == CG_SHAPE_ROUNDED_BOX || def.kind == CG_SHAPE_PLANE) &&
         (def.taper == 0 || isCapsule);
}

inline ColliderDesc fromC(const CgColliderDef& def) {
  return {{ShapeKind(def.kind), toFloat(fromC(def.core)), float(def.radius), float(def.taper)},
          fromC(def.position),
          fromC(def.rotation),
          float(def.friction),
          def.layers};
}

/// Takes the oldest event that is waiting. Returns 1, or 0 if there is none.
inline CgResult pollEvent(EventQueue& events, CgEvent* out) {
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const std::optional<Event> event = events.pop();
  if (event) *out = {event->type, event->particle, event->other, toC(event->position)};
  return event ? 1 : 0;
}

}  // namespace cg
