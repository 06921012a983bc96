// The C interface to ghosts.
#include <algorithm>
#include <cmath>

#include "api/arguments.h"
#include "api/bodies.h"
#include "api/handles.h"
#include "api/out_of_memory.h"
#include "ghost/diagnostics.h"
#include "meshing/face_map.h"

using namespace cg;

namespace {

BodyRef<Ghost> findGhost(CgBody handle) {
  const BodyRef<Body> found = findBody(handle);
  if (!found || (found->kind() != BodyKind::Ghost && found.world->findWearer(handle) == nullptr))
    return {};
  return {found.world, Ghost::in(*found.body), found.mesher};
}

bool isPolar(const Ghost& ghost) { return ghost.body().kind() == BodyKind::Ghost; }

[[gnu::cold]] CgBody wearCloth(World& world, CgBody cloth, const GhostOptions& options,
                               const GhostPlacement& placement) {
  World::Entry* entry = world.findBody(cloth);
  if (entry == nullptr || entry->body->kind() != BodyKind::Cloth) return CG_ERROR_HANDLE;
  if (entry->wearer) return CG_ERROR_LIMIT;
  return unlessOutOfMemory([&] { return createWornGhost(world, *entry, options, placement); });
}

HeldPoint hold(const CgVec3* point) {
  return point != nullptr ? HeldPoint{fromC(*point), 1} : HeldPoint{};
}

/// Under the floor, a ghost's body would be held apart from its cloth.
Vec3d aboveFloor(const World& world, Vec3d point) {
  point.y = std::max(point.y, world.desc().floor.value_or(point.y));
  return point;
}

}  // namespace

[[gnu::cold]] CgBody cgCreateGhost(CgWorld handle, const CgGhostDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  GhostOptions options;
  if (def == nullptr || !setOptions(asTable(options), def->options, def->optionCount) ||
      !((def->scale >= 0.2 && def->scale <= 4) || (def->scale == 0 && def->cloth != 0))) {
    return CG_ERROR_ARGUMENT;
  }
  const GhostPlacement placement{aboveFloor(*world, fromC(def->position)), wrapAngle(def->yaw),
                                 float(def->scale)};
  if (def->cloth != 0) return wearCloth(*world, def->cloth, options, placement);
  return unlessOutOfMemory([&] { return createGhost(*world, options, placement).id; });
}

CgResult cgGhostTune(CgBody handle, const CgOption* options, int32_t count) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  GhostOptions tuned = ghost->options();
  if (!setOptions(asTable(tuned), options, count, /*countsAreFixed=*/true))
    return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { ghost->tune(tuned); });
}

CgResult cgGhostSteer(CgBody handle, double x, double z) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  ghost->steer(x, z);
  return CG_OK;
}

CgResult cgGhostGoTo(CgBody handle, const CgVec3* point) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  ghost->goTo(hold(point));
  return CG_OK;
}

CgResult cgGhostFlyTo(CgBody handle, const CgVec3* point) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  ghost->flyTo(hold(point));
  return CG_OK;
}

CgResult cgGhostLookAt(CgBody handle, const CgVec3* point) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  ghost->lookAt(hold(point));
  return CG_OK;
}

CgResult cgGhostExpress(CgBody handle, int32_t expression) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (expression < CG_EXPRESSION_OWN || expression > CG_EXPRESSION_SLEEPY) return CG_ERROR_ARGUMENT;
  ghost->express(CgExpression(expression));
  return CG_OK;
}

CgResult cgGhostHop(CgBody handle) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  ghost->hop();
  return CG_OK;
}

CgResult cgGhostPlace(CgBody handle, double x, double y, double z, double yaw) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  ghost->place(aboveFloor(*ghost.world, {x, y, z}));
  if (!std::isnan(yaw)) ghost->setYaw(wrapAngle(yaw));
  ghost.redraw();
  return CG_OK;
}

CgResult cgGhostGetInfo(CgBody handle, CgGhostInfo* out) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = {0,      0, 0, ghost->scale().length, toC(ghost->solver().origin()), ghost->pose().yaw,
          nullptr};
  if (!isPolar(*ghost.body)) return CG_OK;
  out->rings = ghost->options().rings();
  out->segments = ghost->options().segments();
  out->skirtStartRing = skirtStartRing(out->rings);
  out->foldOcclusion = static_cast<const GhostMesher*>(ghost.mesher)->foldOcclusion().data();
  return CG_OK;
}

CgResult cgGhostGetFaceMap(CgBody handle, float* out, int32_t vertexCount) {
  const auto ghost = findGhost(handle);
  if (!ghost || isPolar(*ghost.body)) return CG_ERROR_HANDLE;
  const auto& mesher = *static_cast<const ClothMesher*>(ghost.mesher);
  const size_t vertices = mesher.mesh().positions.size();
  if (out == nullptr || size_t(vertexCount) != vertices) return CG_ERROR_ARGUMENT;
  writeFaceMap(*static_cast<const WornGhost*>(ghost.body), mesher,
               {reinterpret_cast<Vec3*>(out), vertices});
  return CG_OK;
}

CgResult cgGhostGetLook(CgBody handle, CgGhostLook* out) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const auto [x, y, z, centre] = ghost->poseAt(ghost.mesher->blend()).frame();
  *out = {toC(toDouble(x)), toC(toDouble(y)), toC(toDouble(z)), toC(toDouble(centre)),
          ghost->options().hemRadius()};
  return CG_OK;
}

CgResult cgGhostGetFace(CgBody handle, CgFace* out) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = ghost->faceAt(ghost.mesher->blend());
  return CG_OK;
}

CgResult cgGhostMeasure(CgBody handle, CgGhostMetrics* out) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { *out = measureGhost(*ghost.body); });
}
