// The C interface to worlds, and to what needs none.
#include <cstdlib>

#include "api/arguments.h"
#include "api/handles.h"
#include "api/out_of_memory.h"
#include "math/random.h"

using namespace cg;

void* cgAllocate(uint32_t bytes) { return std::malloc(bytes); }
void cgFree(void* memory) { std::free(memory); }

float cgSin(double radians) { return cg::sin(radians); }
float cgCos(double radians) { return cg::cos(radians); }
float cgRandom(uint32_t seed, uint32_t index) { return toUnit(scramble(seed, index)); }

void cgInitWorldDef(CgWorldDef* def) {
  const WorldDesc desc;
  *def = {desc.seed, toC(toDouble(desc.gravity)), toC(toDouble(desc.wind)), desc.floor.has_value(),
          desc.floor.value_or(0)};
}

[[gnu::cold]] CgWorld cgCreateWorld(const CgWorldDef* def) {
  if (def == nullptr) return CG_ERROR_ARGUMENT;
  WorldDesc desc{def->seed, toFloat(fromC(def->gravity)), toFloat(fromC(def->wind)), std::nullopt};
  if (def->hasFloor) desc.floor = def->floorHeight;
  return unlessOutOfMemory(
      [&] { return allWorlds().emplace_back(std::make_unique<World>(desc))->id(); });
}

CgResult cgDestroyWorld(CgWorld handle) {
  const auto isNamed = [&](const std::unique_ptr<World>& world) { return world->id() == handle; };
  return std::erase_if(allWorlds(), isNamed) == 0 ? CG_ERROR_HANDLE : CG_OK;
}

CgResult cgWorldSetGravity(CgWorld handle, double x, double y, double z) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  world->setGravity(toFloat({x, y, z}));
  return CG_OK;
}

CgResult cgWorldSetWind(CgWorld handle, double x, double y, double z) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  world->setWind(toFloat({x, y, z}));
  return CG_OK;
}

CgResult cgWorldSetJobRunner(CgWorld handle, CgJobRunner* runner, void* context) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  world->setJobs({runner, context});
  return CG_OK;
}

CgResult cgWorldTick(CgWorld handle) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  world->tick();
  return CG_OK;
}

CgResult cgWorldPresent(CgWorld handle, float blend, bool all) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (!(blend >= 0 && blend <= 1)) return CG_ERROR_ARGUMENT;
  world->present(blend, all);
  return CG_OK;
}

CgResult cgWorldAdvanceClock(CgWorld handle, double seconds) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  return seconds >= 0 ? world->clock().advance(seconds) : CG_ERROR_ARGUMENT;
}

double cgWorldGetBlend(CgWorld handle) {
  World* world = findWorld(handle);
  return world == nullptr ? double(CG_ERROR_HANDLE) : world->clock().blend();
}

double cgWorldGetRemainder(CgWorld handle) {
  World* world = findWorld(handle);
  return world == nullptr ? double(CG_ERROR_HANDLE) : world->clock().remainder();
}

double cgWorldGetTicks(CgWorld handle) {
  const World* world = findWorld(handle);
  return world == nullptr ? double(CG_ERROR_HANDLE) : double(world->ticks());
}

CgResult cgWorldHash(CgWorld handle, CgHash* out) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  const uint64_t hash = world->hash();
  *out = {uint32_t(hash >> 32), uint32_t(hash)};
  return CG_OK;
}

CgResult cgWorldGetWork(CgWorld handle, CgWork* out) {
  const World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (out == nullptr) return CG_ERROR_ARGUMENT;
  *out = world->work();
  return CG_OK;
}

CgResult cgWorldReset(CgWorld handle) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  world->reset();
  return CG_OK;
}

CgResult cgWorldSnapshot(CgWorld handle, void* out, int32_t capacity) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (!isArray(out, capacity)) return CG_ERROR_ARGUMENT;
  const size_t size = world->snapshot(nullptr);
  if (size > INT32_MAX) return CG_ERROR_MEMORY;
  if (size <= size_t(capacity)) world->snapshot(static_cast<std::byte*>(out));
  return CgResult(size);
}

CgResult cgWorldRestore(CgWorld handle, const void* snapshot, int32_t size) {
  World* world = findWorld(handle);
  if (world == nullptr) return CG_ERROR_HANDLE;
  if (!isArray(snapshot, size)) return CG_ERROR_ARGUMENT;
  const std::span bytes(static_cast<const std::byte*>(snapshot), size);
  return unlessOutOfMemory([&] { return world->restore(bytes); });
}
