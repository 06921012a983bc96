// The C interface to sheets and meshes.
#include "api/arguments.h"
#include "api/bodies.h"
#include "api/handles.h"
#include "cloth/memory_needed.h"
#include "cloth/metrics.h"
#include "meshing/link_lines.h"
#include "world/memory.h"

using namespace cg;

namespace {

BodyRef<ClothBody> findCloth(CgBody handle) { return findBodyOfKind<ClothBody>(handle); }

bool canAddParts(const BodyRef<ClothBody>& cloth, ClothParts parts) {
  return canAllocate(memoryForParts(*cloth.body, cloth.mesher->mesh().indices.size() / 3, parts));
}

/// A list with `each` entries for every vertex, or an empty one if `items` is null.
template <class T>
std::span<const T> perVertex(const T* items, const CgClothDef& def, size_t each) {
  return {items, items == nullptr ? 0 : each * def.vertexCount};
}

/// Either list may be null. Gives nothing if any limit is negative or not a number.
std::optional<MotionLimits> readLimits(const float* maxDistances, const float* backstops,
                                       int vertices) {
  const auto read = [&](const float* given) {
    return std::span(given, given == nullptr ? 0 : vertices);
  };
  const MotionLimits limits{read(maxDistances), read(backstops)};
  for (const std::span<const float> list : {limits.maxDistances, limits.backstops}) {
    if (!std::ranges::all_of(list, [](float limit) { return limit >= 0; })) return std::nullopt;
  }
  return limits;
}

void readPose(const double* matrices, std::span<Joint> pose) {
  for (Joint& joint : pose) {
    for (Vec3d* column : {&joint.x, &joint.y, &joint.z, &joint.origin}) {
      *column = {matrices[0], matrices[1], matrices[2]};
      matrices += 4;
    }
  }
}

std::optional<MeshSource> readMesh(const CgClothDef& def) {
  if (!areTriangles(def.positions, def.vertexCount, def.indices, def.indexCount)) {
    return std::nullopt;
  }
  static_assert(sizeof(CgVec3) == sizeof(Vec3d));
  const MeshSource source{perVertex(reinterpret_cast<const Vec3d*>(def.positions), def, 1),
                          {def.indices, size_t(def.indexCount)},
                          perVertex(def.pinWeights, def, 1),
                          perVertex(def.joints, def, 4),
                          perVertex(def.jointWeights, def, 4),
                          def.jointCount};
  const bool skinIsValid =
      def.joints == nullptr || (def.jointWeights != nullptr && def.jointCount <= CG_MAX_JOINTS &&
                                areIndices(source.joints, def.jointCount));
  if (!skinIsValid) return std::nullopt;
  return source;
}

}  // namespace

CgBody cgCreateSheet(CgWorld handle, const CgSheetDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  SheetOptions options = kDefaults<SheetOptions>;
  if (def == nullptr || !setOptions(asTable(options), def->options, def->optionCount) ||
      !isArray(def->pins, def->pinCount)) {
    return CG_ERROR_ARGUMENT;
  }
  const std::span<const int> pins(def->pins, def->pinCount);
  const int particles = options.rows() * options.columns();
  const auto limits = readLimits(def->maxDistances, def->backstops, particles);
  if (!limits || !areIndices(pins, particles)) return CG_ERROR_ARGUMENT;
  if (!canAllocate(memoryForSheet(options, *limits, world->hasSolids()) + pins.size_bytes() +
                   world->memoryToAddBody())) {
    return CG_ERROR_MEMORY;
  }
  return createSheet(*world, options, {fromC(def->position), def->horizontal, pins}, *limits).id;
}

CgBody cgCreateCloth(CgWorld handle, const CgClothDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  FabricOptions fabric = kDefaults<FabricOptions>;
  const std::optional<MeshSource> source = def == nullptr ? std::nullopt : readMesh(*def);
  if (!source || !setOptions(asTable(fabric), def->options, def->optionCount)) {
    return CG_ERROR_ARGUMENT;
  }
  const auto limits = readLimits(def->maxDistances, def->backstops, def->vertexCount);
  if (!limits) return CG_ERROR_ARGUMENT;
  const uint64_t forSolids =
      memoryForCollision({.solids = world->hasSolids()}, {},
                         {uint64_t(def->vertexCount) + 3 * kLanes, uint64_t(def->indexCount / 3)});
  const SourceShading shading{perVertex(def->normals, *def, 3), perVertex(def->tangents, *def, 4)};
  const uint64_t forEachVertex =
      (shading.normals.empty() && shading.tangents.empty() ? 0 : bytes::kShading) +
      (limits->backstops.empty() ? 0 : bytes::kBackstop);
  if (!canAllocate(memoryForMesh(def->vertexCount, def->indexCount, fabric) + forSolids +
                   forEachVertex * def->vertexCount + world->memoryToAddBody())) {
    return CG_ERROR_MEMORY;
  }
  // Yarns, hinges and contact are added once the mesh's shape, and so their memory, is known.
  FabricOptions linksOnly = fabric;
  linksOnly.inextensible.value = linksOnly.selfCollision.value = linksOnly.bodyCollision.value = 0;
  linksOnly.bendingLength = kDefaults<FabricOptions>.bendingLength;
  const World::Entry* entry =
      createMesh(*world, *source, perVertex(def->uvs, *def, 2), linksOnly, *limits, shading);
  if (entry == nullptr) return CG_ERROR_DEGENERATE;
  const CgBody id = entry->id;
  auto& cloth = static_cast<ClothBody&>(*entry->body);
  if (!canAllocate(memoryForParts(cloth, def->indexCount / 3, partsFor(fabric)) +
                   cloth.memoryToStartAgain())) {
    world->removeBody(id);
    return CG_ERROR_MEMORY;
  }
  cloth.startAs(fabric);
  return id;
}

CgResult cgClothTune(CgBody handle, const CgOption* options, int32_t count) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  FabricOptions fabric = cloth->fabric();
  if (!setOptions(asTable(fabric), options, count)) return CG_ERROR_ARGUMENT;
  if (!canAddParts(cloth, partsFor(fabric))) {
    return CG_ERROR_MEMORY;
  }
  cloth->tune(fabric);
  cloth.mesher->prepare();
  return CG_OK;
}

CgResult cgClothSetMaxDistances(CgBody handle, const float* maxDistances) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  const auto limits = readLimits(maxDistances, nullptr, cloth->particleCount());
  if (!limits) return CG_ERROR_ARGUMENT;
  if (!canAddParts(cloth, {.maxDistances = true})) return CG_ERROR_MEMORY;
  cloth->setMaxDistances(limits->maxDistances);
  return CG_OK;
}

CgResult cgClothSetBackstops(CgBody handle, const float* backstops) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  const auto limits = readLimits(nullptr, backstops, cloth->particleCount());
  if (!limits) return CG_ERROR_ARGUMENT;
  if (!canAddParts(cloth, {.topology = true, .backstop = true})) return CG_ERROR_MEMORY;
  cloth->setBackstops(limits->backstops);
  return CG_OK;
}

CgResult cgClothPin(CgBody handle, int32_t vertex, const CgVec3* goal) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!isIndex(vertex, cloth->particleCount())) return CG_ERROR_ARGUMENT;
  if (!canAddParts(cloth, {.topology = true, .skinning = true})) return CG_ERROR_MEMORY;
  cloth->pin(vertex, goal == nullptr ? cloth->particleAt(vertex) : fromC(*goal));
  return CG_OK;
}

CgResult cgClothUnpin(CgBody handle, int32_t vertex) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!isIndex(vertex, cloth->particleCount())) return CG_ERROR_ARGUMENT;
  if (!canAddParts(cloth, {.topology = true})) return CG_ERROR_MEMORY;
  cloth->unpin(vertex);
  return CG_OK;
}

CgResult cgClothIsPinned(CgBody handle, int32_t vertex) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!isIndex(vertex, cloth->particleCount())) return CG_ERROR_ARGUMENT;
  return cloth->isPinned(vertex) ? 1 : 0;
}

CgResult cgClothPose(CgBody handle, const double* matrices, int32_t jointCount) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (matrices == nullptr || jointCount != cloth->desc().joints) return CG_ERROR_ARGUMENT;
  if (!canAddParts(cloth, {.skinning = true})) return CG_ERROR_MEMORY;
  readPose(matrices, cloth->editPose());
  return CG_OK;
}

CgResult cgClothShow(CgBody handle, const double* matrices, int32_t jointCount) {
  const auto cloth = findCloth(handle);
  if (!cloth || cloth->isSheet()) return CG_ERROR_HANDLE;
  if (matrices == nullptr || jointCount != cloth->desc().joints) return CG_ERROR_ARGUMENT;
  auto& mesher = static_cast<ClothMesher&>(*cloth.mesher);
  if (!canAddParts(cloth, {.skinning = true, .correction = !mesher.isShown()})) {
    return CG_ERROR_MEMORY;
  }
  cloth->prepareToBePosed();
  readPose(matrices, mesher.editShownPose(cloth.world->environment()));
  return CG_OK;
}

CgResult cgClothTeleport(CgBody handle) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!canAddParts(cloth, {.skinning = true})) return CG_ERROR_MEMORY;
  cloth->teleport();
  return CG_OK;
}

CgResult cgClothCut(CgBody handle, const CgBlade* blade) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (blade == nullptr) return CG_ERROR_ARGUMENT;
  if (!canAddParts(cloth, {.tearing = true})) return CG_ERROR_MEMORY;
  cloth->cut(fromC(*blade));
  cloth.mesher->prepare();
  return CG_OK;
}

CgResult cgClothMeasure(CgBody handle, CgClothMetrics* out) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  if (!canAllocate(memoryToMeasure(cloth->cloth()))) return CG_ERROR_MEMORY;
  *out = measureCloth(cloth->cloth(), 0);
  return CG_OK;
}

CgResult cgClothGetTornMesh(CgBody handle, CgTornMesh* out) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const auto& triangles = static_cast<const ClothMesher*>(cloth.mesher)->triangles();
  *out = triangles ? triangles->tornMesh() : CgTornMesh{};
  return CG_OK;
}

CgResult cgClothGetLinks(CgBody handle, CgLinkEnd* out, int32_t capacity) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!isArray(out, capacity)) return CG_ERROR_ARGUMENT;
  return writeLinkLines(*cloth.body, cloth.mesher->mesh(), {out, size_t(capacity)});
}
