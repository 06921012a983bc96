// The C interface to another engine's rigid bodies.
#include "api/arguments.h"
#include "api/cloth_ghost.h"
#include "api/handles.h"
#include "api/out_of_memory.h"

using namespace cg;

namespace {

ItemRef<RigidBody> findRigidBody(CgRigidBody handle) {
  return findInWorlds([&](World& world) { return world.environment().findRigidBody(handle); });
}

bool isValidState(const CgRigidState* state) {
  const auto isPositive = [](CgVec3 v) { return v.x >= 0 && v.y >= 0 && v.z >= 0; };
  return state != nullptr && isPositive(state->inverseMass) && isPositive(state->inverseInertia);
}

RigidState readState(const CgRigidState& state) {
  return {{cg::fromC(state.pose.position), cg::fromC(state.pose.rotation)},
          cg::fromC(state.velocity),
          cg::fromC(state.spin),
          cg::fromC(state.acceleration),
          cg::fromC(state.inverseMass),
          {cg::fromC(state.inverseInertia), cg::fromC(state.inverseProducts)}};
}

}  // namespace

[[gnu::cold]] CgRigidBody cgCreateRigidBody(CgWorld handle, const CgRigidState* state) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (!isValidState(state)) return CG_ERROR_ARGUMENT;
  if (world->environment().rigidBodies.size() == CG_MAX_RIGID_BODIES) return CG_ERROR_LIMIT;
  return unlessOutOfMemory([&] { return world->addRigidBody(readState(*state)).id(); });
}

[[gnu::cold]] CgResult cgDestroyRigidBody(CgRigidBody handle) {
  const auto body = findRigidBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  body.world->removeRigidBody(*body.item);
  return CG_OK;
}

[[gnu::cold]] CgResult cgRigidBodySetState(CgRigidBody handle, const CgRigidState* state) {
  const auto body = findRigidBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (!isValidState(state)) return CG_ERROR_ARGUMENT;
  body->setState(readState(*state), state->jumps);
  return CG_OK;
}

[[gnu::cold]] CgResult cgRigidBodyGetImpulses(CgRigidBody handle, CgImpulses* out) {
  const auto body = findRigidBody(handle);
  if (!body) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = {{toC(body->impulse().linear), toC(body->impulse().angular)},
          {toC(body->lead().linear), toC(body->lead().angular)}};
  return CG_OK;
}
