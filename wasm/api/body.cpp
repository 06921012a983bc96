// The C interface to what every body has.
#include <limits>
#include <vector>

#include "api/arguments.h"
#include "api/handles.h"
#include "api/out_of_memory.h"
#include "meshing/mesh.h"

using namespace cg;

CgResult cgDestroyBody(CgBody handle) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  World::Entry* worn = body.world->findWearer(handle);
  worn != nullptr ? World::removeWearer(*worn) : body.world->removeBody(handle);
  return CG_OK;
}

double cgBodyGetWindScale(CgBody handle) {
  const auto body = findBody(handle);
  return body ? body->windScale() : double(CG_ERROR_HANDLE);
}

CgResult cgBodyGetParticleCount(CgBody handle) {
  const auto body = findBody(handle);
  return body ? body->particleCount() : CG_ERROR_HANDLE;
}

CgResult cgBodyGetParticles(CgBody handle, int32_t first, int32_t count, CgVec3* out) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (first < 0 || !isArray(out, count, 0, body->particleCount() - first)) return CG_ERROR_ARGUMENT;
  for (int index = 0; index < count; ++index) out[index] = toC(body->particleAt(first + index));
  return CG_OK;
}

CgResult cgBodyFindNearest(CgBody handle, double x, double y, double z) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  int nearest = 0;
  double nearestSquared = std::numeric_limits<double>::infinity();
  for (int particle = 0; particle < body->particleCount(); ++particle) {
    const Vec3d offset = body->particleAt(particle) - Vec3d{x, y, z};
    if (dot(offset, offset) >= nearestSquared) continue;
    nearest = particle;
    nearestSquared = dot(offset, offset);
  }
  return nearest;
}

CgResult cgBodyGetBounds(CgBody handle, CgBounds* out) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = toC(body->particleBounds());
  return CG_OK;
}

CgResult cgBodyGetMesh(CgBody handle, CgMesh* out) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const Mesh& mesh = body.mesher->mesh();
  *out = {.vertexCount = int(mesh.positions.size()),
          .indexCount = int(mesh.indices.size()),
          .positions = reinterpret_cast<const float*>(mesh.positions.data()),
          .normals = reinterpret_cast<const float*>(mesh.normals.data()),
          .tangents = mesh.tangents.empty() ? nullptr
                                            : reinterpret_cast<const float*>(mesh.tangents.data()),
          .uvs = reinterpret_cast<const float*>(mesh.uvs.data()),
          .indices = mesh.indices.data(),
          .origin = &mesh.origin.x};
  return CG_OK;
}

CgResult cgBodyGetMeshRevision(CgBody handle) {
  const auto body = findBody(handle);
  return body ? body.mesher->mesh().revision : CG_ERROR_HANDLE;
}

CgResult cgBodyGetMeshFrame(CgBody handle) {
  const auto body = findBody(handle);
  return body ? body.mesher->frame() : CG_ERROR_HANDLE;
}

CgResult cgBodyIsAsleep(CgBody handle) {
  const auto body = findBody(handle);
  return body ? int(body->isAsleep()) : CG_ERROR_HANDLE;
}

CgResult cgBodyGetMeshBounds(CgBody handle, CgBounds* out) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = toC(body.mesher->mesh().bounds());
  return CG_OK;
}

CgResult cgBodyGrab(CgBody handle, int32_t particle, double x, double y, double z) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (!isIndex(particle, body->particleCount())) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] {
    return body->grab(particle, {x, y, z}) ? CG_OK : CG_ERROR_LIMIT;
  });
}

CgResult cgBodyRelease(CgBody handle, int32_t particle) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (particle == CG_ALL_PARTICLES) {
    body->releaseAll();
    return CG_OK;
  }
  if (!isIndex(particle, body->particleCount())) return CG_ERROR_ARGUMENT;
  body->release(particle);
  return CG_OK;
}

CgResult cgBodySetIgnored(CgBody handle, const CgCollider* colliders, int32_t count) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (!isArray(colliders, count, 0, CG_MAX_COLLIDERS)) return CG_ERROR_ARGUMENT;
  if (!areCollidersOf(*body.world, {colliders, size_t(count)})) return CG_ERROR_HANDLE;
  std::vector<int>& ignored = body->filter().ignored;
  return unlessOutOfMemory([&] {
    ignored.reserve(count);  // `assign` may drop the old list before it allocates
    ignored.assign(colliders, colliders + count);
  });
}

CgResult cgBodyEnableEvents(CgBody handle, int32_t types) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if ((types & ~(CG_EVENT_BREAK | CG_EVENT_CONTACT | CG_EVENT_UNPIN)) != 0)
    return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { body->enableEvents(types); });
}

CgResult cgBodyPollEvent(CgBody handle, CgEvent* out) {
  const auto body = findBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  return pollEvent(body->events(), out);
}
