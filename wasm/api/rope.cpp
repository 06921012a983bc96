// The C interface to ropes and their pins.
#include <cmath>
#include <vector>

#include "api/arguments.h"
#include "api/bodies.h"
#include "api/handles.h"
#include "api/out_of_memory.h"

using namespace cg;

namespace {

constexpr double kMinLength = 0.001;  // m
constexpr int kMaxOutlinePoints = 1024;

BodyRef<Rope> findRope(CgBody handle) { return findBodyOfKind<Rope>(handle); }

/// Null if either handle is not valid.
RopePin* findPin(CgBody rope, CgPin pin) {
  const auto found = findRope(rope);
  return found ? found->pins().find(pin) : nullptr;
}

PointSettings fromC(const CgPointSettings& given) {
  return {given.diameter,  given.twist,        given.mass,
          given.damping,   given.stretchiness, given.stretchCompliance,
          given.snapPoint, given.breakForce,   cg::fromC(given.acceleration),
          given.collides,  given.falls};
}

RopePin fromC(const CgPinDef& def) {
  return {.at = def.at,
          .mode = RopePin::Mode(def.mode),
          .load = def.load,
          .placed = def.hasPosition,
          .goal = cg::fromC(def.position),
          .breakForce = def.breakForce};
}

ControlPoint fromC(const CgControlPoint& point) {
  return {cg::fromC(point.position), cg::fromC(point.handleIn), cg::fromC(point.handleOut)};
}

template <class Item>
auto listFromC(const Item* items, int32_t count) {
  std::vector<decltype(fromC(*items))> list(count);
  for (int index = 0; index < count; ++index) list[index] = fromC(items[index]);
  return list;
}

bool isValidPin(const CgPinDef& def) {
  return def.at >= 0 && def.at <= 1 && def.mode >= CG_PIN_STATIC && def.mode <= CG_PIN_FORCE &&
         def.breakForce >= 0;
}

/// Checks and copies all that a rebuild reads.
CgError readBuild(const CgRopeDef* def, RopeBuild& build) {
  if (def == nullptr || !setOptions(asTable(build.options), def->options, def->optionCount) ||
      !isArray(def->path, def->pathCount, 2) ||
      !isArray(def->settings, def->pointCount, 2, CG_MAX_ROPE_POINTS) ||
      !isArray(def->profile, def->profileCount, 2, kMaxOutlinePoints) ||
      !isArray(def->cap, def->capCount, 0, kMaxOutlinePoints) || !(def->windScale >= 0) ||
      !isIndex(int64_t(def->subdivisions) - 1, CG_MAX_ROPE_SUBDIVISIONS)) {
    return CG_ERROR_ARGUMENT;
  }
  build.windScale = def->windScale;
  build.path = listFromC(def->path, def->pathCount);
  build.tube = {{def->profile, def->profile + def->profileCount},
                {def->cap, def->cap + def->capCount},
                def->subdivisions};
  if (pathLength(build.path) < kMinLength) return CG_ERROR_DEGENERATE;
  build.settings = listFromC(def->settings, def->pointCount);
  return CG_OK;
}

}  // namespace

void cgInitPointSettings(CgPointSettings* settings) {
  const PointSettings usual;
  *settings = {usual.diameter,
               usual.twist,
               usual.mass,
               usual.damping,
               usual.stretchiness,
               usual.stretchCompliance,
               usual.snapPoint,
               usual.breakForce,
               true,
               true,
               {}};
}

void cgInitRopeDef(CgRopeDef* def) {
  *def = {};
  def->subdivisions = 3;
  def->windScale = 1;
  def->layers = CollisionFilter().layers;
  def->bodyCollision = true;
}

double cgCountRopePoints(const CgControlPoint* path, int32_t count, double spacing) {
  if (!isArray(path, count, 2) || !(spacing > 0)) return CG_ERROR_ARGUMENT;
  double length = 0;
  const CgResult result = unlessOutOfMemory([&] { length = pathLength(listFromC(path, count)); });
  if (result != CG_OK) return result;
  if (length < kMinLength) return CG_ERROR_DEGENERATE;
  return 1 + std::max(1.0, std::floor(length / spacing + 0.5));
}

[[gnu::cold]] CgBody cgCreateRope(CgWorld handle, const CgRopeDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (def == nullptr || !isArray(def->ignored, def->ignoredCount, 0, CG_MAX_COLLIDERS) ||
      !isArray(def->pins, def->pinCount, 0, CG_MAX_ROPE_PINS) ||
      !std::all_of(def->pins, def->pins + def->pinCount, isValidPin)) {
    return CG_ERROR_ARGUMENT;
  }
  if (!areCollidersOf(*world, {def->ignored, size_t(def->ignoredCount)})) return CG_ERROR_HANDLE;
  return unlessOutOfMemory([&]() -> CgBody {
    RopeBuild build;
    if (const CgError error = readBuild(def, build); error != CG_OK) return error;
    const CollisionFilter filter{
        def->layers, {def->ignored, def->ignored + def->ignoredCount}, def->bodyCollision};
    return createRope(*world, std::move(build), listFromC(def->pins, def->pinCount), filter).id;
  });
}

[[gnu::cold]] CgResult cgRopeRebuild(CgBody handle, const CgRopeDef* def) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  return unlessOutOfMemory([&] {
    RopeBuild build;
    if (const CgError error = readBuild(def, build); error != CG_OK) return error;
    World& world = *rope.world;
    world.replaceBody(handle,
                      std::make_unique<Rope>(std::move(build), *rope.body, world.environment()));
    return CG_OK;
  });
}

CgResult cgRopeSetSettings(CgBody handle, const CgPointSettings* settings, int32_t count) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (settings == nullptr || count != rope->particleCount()) return CG_ERROR_ARGUMENT;
  rope->editSettings([&](std::span<PointSettings> points) {
    for (PointSettings& point : points) point = fromC(*settings++);
  });
  return CG_OK;
}

CgResult cgRopeSetFilter(CgBody handle, uint32_t layers, bool bodyCollision) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  return unlessOutOfMemory([&] { rope->setFilter(layers, bodyCollision); });
}

CgResult cgRopeSetWindScale(CgBody handle, double scale) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (!(scale >= 0)) return CG_ERROR_ARGUMENT;
  rope->setWindScale(scale);
  return CG_OK;
}

CgResult cgRopeSetLength(CgBody handle, double metres) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (!(metres >= 0)) return CG_ERROR_ARGUMENT;
  rope->setLength(metres);
  return CG_OK;
}

CgResult cgRopeSettleTick(CgBody handle, double speed) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  rope.world->colliders().update();
  return unlessOutOfMemory(
      [&] { return rope->settleTick(rope.world->environment(), speed) ? 1 : 0; });
}

CgResult cgRopeEndSettling(CgBody handle, bool asBuilt) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  return unlessOutOfMemory([&] {
    rope->endSettling(asBuilt);
    rope.redraw();
  });
}

CgResult cgRopeBreak(CgBody handle, int32_t segment) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (!isIndex(segment, rope->particleCount() - 1)) return CG_ERROR_ARGUMENT;
  rope->breakSegment(segment);
  return CG_OK;
}

CgResult cgRopeIsBroken(CgBody handle, int32_t segment) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (!isIndex(segment, rope->particleCount() - 1)) return CG_ERROR_ARGUMENT;
  return rope->state().isWhole(segment) ? 0 : 1;
}

CgResult cgRopeCut(CgBody handle, const CgBlade* blade) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (blade == nullptr) return CG_ERROR_ARGUMENT;
  rope->cut(cg::fromC(*blade));
  return CG_OK;
}

CgResult cgRopeMeasure(CgBody handle, CgRopeMetrics* out) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = rope->measure();
  return CG_OK;
}

CgPin cgRopeAddPin(CgBody handle, const CgPinDef* def) {
  const auto rope = findRope(handle);
  if (!rope) return CG_ERROR_HANDLE;
  if (def == nullptr || !isValidPin(*def)) return CG_ERROR_ARGUMENT;
  if (rope->pins().count() == CG_MAX_ROPE_PINS) return CG_ERROR_LIMIT;
  return unlessOutOfMemory([&] { return rope->addPin(fromC(*def)).id; });
}

CgResult cgRopeRemovePin(CgBody handle, CgPin pin) {
  if (findPin(handle, pin) == nullptr) return CG_ERROR_HANDLE;
  return findRope(handle)->removePin(pin) ? 1 : 0;
}

CgPin cgRopeNextPin(CgBody handle, CgPin pin) {
  const auto rope = findRope(handle);
  return rope ? rope->pins().next(pin) : CG_ERROR_HANDLE;
}

CgResult cgRopeGetPin(CgBody handle, CgPin id, CgPinInfo* out) {
  const auto rope = findRope(handle);
  const RopePin* pin = rope ? rope->pins().find(id) : nullptr;
  if (pin == nullptr) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const auto* mesher = static_cast<const RopeMesher*>(rope.mesher);
  *out = {pin->point, toC(mesher->pointAt(pin->point)), toC(pin->force)};
  return CG_OK;
}

CgResult cgRopeMovePin(CgBody handle, const CgVec3* position, CgPin id) {
  RopePin* pin = findPin(handle, id);
  if (pin == nullptr) return CG_ERROR_HANDLE;
  if (position == nullptr) return CG_ERROR_ARGUMENT;
  pin->goal = pin->shown = fromC(*position);
  pin->placed = true;
  return CG_OK;
}

CgResult cgRopeShowPin(CgBody handle, const CgVec3* position, CgPin id) {
  RopePin* pin = findPin(handle, id);
  if (pin == nullptr) return CG_ERROR_HANDLE;
  if (position == nullptr) return CG_ERROR_ARGUMENT;
  pin->shown = fromC(*position);
  return CG_OK;
}

CgResult cgRopeTiePin(CgBody handle, CgPin id, const CgTie* tie) {
  const auto rope = findRope(handle);
  RopePin* pin = findPin(handle, id);
  if (!rope || pin == nullptr) return CG_ERROR_HANDLE;
  if (tie == nullptr || !(tie->forceScale >= 0)) return CG_ERROR_ARGUMENT;
  const Environment& environment = rope.world->environment();
  if (tie->rigidBody != 0 && environment.findRigidBody(tie->rigidBody) == nullptr)
    return CG_ERROR_HANDLE;
  pin->tie = {cg::fromC(tie->anchor), tie->forceScale, tie->rigidBody};
  return CG_OK;
}
