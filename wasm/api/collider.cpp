// The C interface to colliders.
#include "api/arguments.h"
#include "api/handles.h"
#include "api/out_of_memory.h"

using namespace cg;

namespace {

/// One that is on a rigid body moves only with that.
Collider* findToMove(CgCollider handle) {
  const auto [world, collider] = findCollider(handle);
  if (world == nullptr || collider->rigidBody() != nullptr) return nullptr;
  world->colliders().onMoved();
  return collider;
}

}  // namespace

void cgInitColliderDef(CgColliderDef* def) {
  const ColliderDesc desc;
  *def = {};
  def->rotation.w = 1;
  def->friction = desc.friction;
  def->layers = desc.layers;
}

[[gnu::cold]] CgCollider cgCreateCollider(CgWorld handle, const CgColliderDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (def == nullptr) return CG_ERROR_ARGUMENT;
  const bool isMesh = def->kind == CG_SHAPE_MESH;
  const bool isValid =
      isMesh ? areTriangles(def->positions, def->vertexCount, def->indices, def->indexCount)
             : isConvex(*def);
  if (!isValid) return CG_ERROR_ARGUMENT;
  RigidBody* rigid = world->environment().findRigidBody(def->rigidBody);
  if (rigid == nullptr && def->rigidBody != 0) return CG_ERROR_HANDLE;
  return unlessOutOfMemory([&]() -> CgCollider {
    ColliderDesc desc = fromC(*def);
    std::unique_ptr<const TriangleMesh> mesh;
    if (isMesh) {
      desc.shape = {ShapeKind::Mesh};
      mesh = TriangleMesh::build(
          {reinterpret_cast<const Vec3d*>(def->positions), size_t(def->vertexCount)},
          {def->indices, size_t(def->indexCount)});
      if (!mesh) return CG_ERROR_DEGENERATE;
    }
    const Collider* collider = world->addCollider(desc, std::move(mesh), rigid);
    return collider == nullptr ? CG_ERROR_LIMIT : collider->id();
  });
}

CgResult cgDestroyCollider(CgCollider handle) {
  const auto [world, collider] = findCollider(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  world->colliders().remove(collider);
  return CG_OK;
}

CgResult cgColliderMoveTo(CgCollider handle, double x, double y, double z) {
  Collider* collider = findToMove(handle);
  if (collider == nullptr) return CG_ERROR_HANDLE;
  collider->moveTo({x, y, z});
  return CG_OK;
}

CgResult cgColliderPose(CgCollider handle, const CgPose* pose) {
  Collider* collider = findToMove(handle);
  if (collider == nullptr) return CG_ERROR_HANDLE;
  if (pose == nullptr) return CG_ERROR_ARGUMENT;
  collider->moveTo(fromC(pose->position), fromC(pose->rotation));
  return CG_OK;
}

CgResult cgColliderSetScale(CgCollider handle, double scale) {
  Collider* collider = findToMove(handle);
  if (collider == nullptr) return CG_ERROR_HANDLE;
  if (!(scale > 0) || collider->shape().mesh != nullptr) return CG_ERROR_ARGUMENT;
  collider->setScale(float(scale));
  return CG_OK;
}

CgResult cgColliderTeleport(CgCollider handle) {
  Collider* collider = findToMove(handle);
  if (collider == nullptr) return CG_ERROR_HANDLE;
  collider->teleport();
  return CG_OK;
}

CgResult cgColliderShow(CgCollider handle, const CgPose* pose) {
  Collider* collider = findCollider(handle).collider;
  if (collider == nullptr) return CG_ERROR_HANDLE;
  if (pose == nullptr) return CG_ERROR_ARGUMENT;
  collider->show({fromC(pose->position), fromC(pose->rotation)});
  return CG_OK;
}

CgResult cgColliderGetPose(CgCollider handle, CgPose* out) {
  const Collider* collider = findCollider(handle).collider;
  if (collider == nullptr) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const auto [position, rotation] = collider->shownPose();
  *out = {toC(position), {rotation.x, rotation.y, rotation.z, rotation.w}};
  return CG_OK;
}
