// The C interface to sheets and meshes.
#include "api/arguments.h"
#include "api/bodies.h"
#include "api/handles.h"
#include "api/out_of_memory.h"
#include "cloth/metrics.h"
#include "meshing/link_lines.h"

using namespace cg;

namespace {

BodyRef<Cloth> findCloth(CgBody handle) { return findBodyOfKind<Cloth>(handle); }

ClothMesher& mesherOf(const BodyRef<Cloth>& cloth) {
  return *static_cast<ClothMesher*>(cloth.mesher);
}

void prepareToTear(const BodyRef<Cloth>& cloth) {
  cloth->prepareToBeCut();
  cloth.mesher->prepareToBeCut();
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

/// The mesh that it carries must have normals.
[[gnu::cold]] std::optional<ProxySource> readProxy(const CgClothDef& def) {
  const auto& [positions, vertexCount, indices, indexCount, pinWeights, corners, weights] =
      *def.proxy;
  const ProxySource proxy{{{reinterpret_cast<const Vec3d*>(positions), size_t(vertexCount)},
                           {indices, size_t(indexCount)},
                           {pinWeights, pinWeights == nullptr ? 0 : size_t(vertexCount)}},
                          perVertex(corners, def, 3),
                          perVertex(weights, def, 3)};
  const bool isValid = areTriangles(positions, vertexCount, indices, indexCount) &&
                       corners != nullptr && weights != nullptr && def.normals != nullptr &&
                       std::ranges::max(proxy.corners) < vertexCount;
  return isValid ? std::optional(proxy) : std::nullopt;
}

/// Whether a vertex has a particle that can be pinned and set free, or is in no triangle.
bool canBePinned(const Cloth& cloth, int vertex) {
  return isIndex(vertex, cloth.body().particleCount()) &&
         !cloth.body().vertexMap().isOnlySkinned(vertex);
}

}  // namespace

[[gnu::cold]] CgBody cgCreateSheet(CgWorld handle, const CgSheetDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  SheetOptions options;
  if (def == nullptr || !setOptions(asTable(options), def->options, def->optionCount) ||
      !isArray(def->pins, def->pinCount)) {
    return CG_ERROR_ARGUMENT;
  }
  const std::span<const int> pins(def->pins, def->pinCount);
  const int particles = options.rows() * options.columns();
  const auto limits = readLimits(def->maxDistances, def->backstops, particles);
  if (!limits || !areIndices(pins, particles)) return CG_ERROR_ARGUMENT;
  const SheetPlacement placement{fromC(def->position), def->horizontal, pins};
  return unlessOutOfMemory([&] { return createSheet(*world, options, placement, *limits).id; });
}

[[gnu::cold]] CgBody cgCreateCloth(CgWorld handle, const CgClothDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  FabricOptions fabric;
  const std::optional<MeshSource> source = def == nullptr ? std::nullopt : readMesh(*def);
  if (!source || !setOptions(asTable(fabric), def->options, def->optionCount)) {
    return CG_ERROR_ARGUMENT;
  }
  const auto limits = readLimits(def->maxDistances, def->backstops, def->vertexCount);
  const std::optional<ProxySource> proxy = def->proxy == nullptr ? std::nullopt : readProxy(*def);
  if (!limits || (def->proxy != nullptr && !proxy)) return CG_ERROR_ARGUMENT;
  const SourceShading shading{perVertex(def->normals, *def, 3), perVertex(def->tangents, *def, 4)};
  return unlessOutOfMemory([&]() -> CgBody {
    const World::Entry* entry = createMesh(*world, *source, perVertex(def->uvs, *def, 2), fabric,
                                           *limits, shading, proxy ? &*proxy : nullptr);
    return entry == nullptr ? CG_ERROR_DEGENERATE : entry->id;
  });
}

CgResult cgClothTune(CgBody handle, const CgOption* options, int32_t count) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  FabricOptions fabric = cloth->fabric();
  if (!setOptions(asTable(fabric), options, count)) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] {
    if (fabric.tears()) prepareToTear(cloth);
    cloth->tune(fabric);
  });
}

CgResult cgClothSetMaxDistances(CgBody handle, const float* maxDistances) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  const auto limits = readLimits(maxDistances, nullptr, cloth->body().particleCount());
  if (!limits) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { cloth->posing().setMaxDistances(limits->maxDistances); });
}

CgResult cgClothSetBackstops(CgBody handle, const float* backstops) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  const auto limits = readLimits(nullptr, backstops, cloth->body().particleCount());
  if (!limits) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { cloth->posing().setBackstops(limits->backstops); });
}

CgResult cgClothPin(CgBody handle, int32_t vertex, const CgVec3* goal, double breakForce) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!canBePinned(*cloth.body, vertex)) return CG_ERROR_ARGUMENT;
  const Vec3d place = goal == nullptr ? cloth->body().particleAt(vertex) : fromC(*goal);
  const auto limit = breakForce < 0 ? std::nullopt : std::optional(float(breakForce));
  return unlessOutOfMemory([&] { cloth->posing().pin(vertex, place, limit); });
}

CgResult cgClothUnpin(CgBody handle, int32_t vertex) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!canBePinned(*cloth.body, vertex)) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { cloth->posing().unpin(vertex); });
}

CgResult cgClothIsPinned(CgBody handle, int32_t vertex) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!isIndex(vertex, cloth->body().particleCount())) return CG_ERROR_ARGUMENT;
  return cloth->posing().isPinned(vertex) ? 1 : 0;
}

CgResult cgClothPose(CgBody handle, const double* matrices, int32_t jointCount) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (matrices == nullptr || jointCount != cloth->posing().skin().joints) return CG_ERROR_ARGUMENT;
  Joint first;
  readPose(matrices, {&first, 1});
  const std::optional<Joint> stretch = findNewStretch(first, cloth->shape());
  return unlessOutOfMemory([&] {
    if (stretch) cloth->prepareToReshape();
    readPose(matrices, cloth->posing().editPose());
    if (stretch) cloth->setStretch(*stretch);
  });
}

CgResult cgClothMorph(CgBody handle, const float* offsets) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (offsets == nullptr) return CG_ERROR_ARGUMENT;
  const std::span moves(reinterpret_cast<const Vec3*>(offsets), cloth->body().particleCount());
  return unlessOutOfMemory([&] {
    cloth->morph(moves);
    mesherOf(cloth).morph(moves);
  });
}

CgResult cgClothShow(CgBody handle, const double* matrices, int32_t jointCount) {
  const auto cloth = findCloth(handle);
  if (!cloth || !cloth->body().isMesh()) return CG_ERROR_HANDLE;
  if (matrices == nullptr || jointCount != cloth->posing().skin().joints) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] {
    cloth->posing().prepare();
    readPose(matrices, mesherOf(cloth).editShownPose(cloth.world->environment()));
  });
}

CgResult cgClothTeleport(CgBody handle) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  return unlessOutOfMemory([&] { cloth->posing().teleport(); });
}

CgResult cgClothCut(CgBody handle, const CgBlade* blade) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (blade == nullptr) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] {
    prepareToTear(cloth);
    cloth->tears().cut(fromC(*blade));
  });
}

CgResult cgClothMeasure(CgBody handle, CgClothMetrics* out) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { *out = measureCloth(cloth->solver(), 0); });
}

CgResult cgClothGetTornMesh(CgBody handle, CgTornMesh* out) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = mesherOf(cloth).tornMesh();
  return CG_OK;
}

CgResult cgClothInterpolate(CgBody handle, float* values, int32_t vertexCount) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  const SmoothSurface* smooth = mesherOf(cloth).smooth();
  if (values == nullptr || smooth == nullptr || size_t(vertexCount) != smooth->mesh().uvs.size())
    return CG_ERROR_ARGUMENT;
  smooth->interpolate(std::span(values, vertexCount));
  return CG_OK;
}

CgResult cgClothGetLinks(CgBody handle, CgLinkEnd* out, int32_t capacity) {
  const auto cloth = findCloth(handle);
  if (!cloth) return CG_ERROR_HANDLE;
  if (!isArray(out, capacity)) return CG_ERROR_ARGUMENT;
  return writeLinkLines(cloth->body(), cloth.mesher->mesh(), {out, size_t(capacity)});
}
