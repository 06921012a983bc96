// The C interface to ghosts.
#include <algorithm>
#include <cmath>

#include "api/arguments.h"
#include "api/bodies.h"
#include "api/handles.h"
#include "api/out_of_memory.h"
#include "ghost/diagnostics.h"

using namespace cg;

namespace {

BodyRef<Ghost> findGhost(CgBody handle) { return findBodyOfKind<Ghost>(handle); }

const GhostMesher& mesherOf(const BodyRef<Ghost>& ghost) {
  return *static_cast<const GhostMesher*>(ghost.mesher);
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
      !(def->scale >= 0.2 && def->scale <= 4)) {
    return CG_ERROR_ARGUMENT;
  }
  const GhostPlacement placement{aboveFloor(*world, fromC(def->position)), wrapAngle(def->yaw),
                                 float(def->scale)};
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
  const Grid& grid = ghost->solver().grid();
  *out = {grid.rows,
          grid.columns,
          skirtStartRing(grid.rows),
          toC(ghost->solver().origin()),
          ghost->pose().yaw,
          mesherOf(ghost).foldOcclusion().data()};
  return CG_OK;
}

CgResult cgGhostGetLook(CgBody handle, CgGhostLook* out) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const auto [x, y, z, centre] = mesherOf(ghost).pose().frame();
  *out = {toC(toDouble(x)), toC(toDouble(y)), toC(toDouble(z)), toC(toDouble(centre)),
          ghost->options().hemRadius()};
  return CG_OK;
}

CgResult cgGhostGetFace(CgBody handle, CgFace* out) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = mesherOf(ghost).face();
  return CG_OK;
}

CgResult cgGhostMeasure(CgBody handle, CgGhostMetrics* out) {
  const auto ghost = findGhost(handle);
  if (!ghost) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  return unlessOutOfMemory([&] { *out = measureGhost(*ghost.body); });
}
