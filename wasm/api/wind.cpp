// The C interface to wind zones and blasts.
#include <vector>

#include "api/arguments.h"
#include "api/cloth_ghost.h"
#include "api/handles.h"
#include "api/out_of_memory.h"

using namespace cg;

namespace {

ItemRef<WindZone> findZone(CgWindZone handle) {
  return findInWorlds(
      [&](World& world) { return findById(world.windZones(), handle, &WindZone::id); });
}

bool isValidZone(const CgWindZoneDef* def) { return def != nullptr && float(def->radius) > 0; }

WindZoneDesc readZone(const CgWindZoneDef& def) {
  return {cg::fromC(def.position), toFloat(cg::fromC(def.velocity)), float(def.radius)};
}

}  // namespace

[[gnu::cold]] CgWindZone cgCreateWindZone(CgWorld handle, const CgWindZoneDef* def) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (!isValidZone(def)) return CG_ERROR_ARGUMENT;
  if (world->windZones().size() == CG_MAX_WIND_ZONES) return CG_ERROR_LIMIT;
  return unlessOutOfMemory([&] { return world->addWindZone(readZone(*def)).id; });
}

[[gnu::cold]] CgResult cgDestroyWindZone(CgWindZone handle) {
  const auto zone = findZone(handle);
  if (!zone) return CG_ERROR_HANDLE;
  std::erase_if(zone.world->windZones(), [&](const WindZone& each) { return each.id == handle; });
  return CG_OK;
}

[[gnu::cold]] CgResult cgWindZoneSet(CgWindZone handle, const CgWindZoneDef* def) {
  const auto zone = findZone(handle);
  if (!zone) return CG_ERROR_HANDLE;
  if (!isValidZone(def)) return CG_ERROR_ARGUMENT;
  zone->now = readZone(*def);
  return CG_OK;
}

[[gnu::cold]] CgResult cgWindZoneGet(CgWindZone handle, CgWindZoneDef* out) {
  const auto zone = findZone(handle);
  if (!zone) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = {toC(zone->now.position), toC(toDouble(zone->now.velocity)), zone->now.radius};
  return CG_OK;
}

[[gnu::cold]] CgResult cgWorldBlast(CgWorld handle, const CgVec3* position, double radius,
                                    double speed) {
  const World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (position == nullptr || !(radius > 0)) return CG_ERROR_ARGUMENT;
  for (Body* body : world->bodies()) body->blast(cg::fromC(*position), radius, speed);
  return CG_OK;
}
