// When a body sleeps. It is calm once all its particles have stayed near the same places for a
// second, while nothing that acts on it has changed. An island sleeps when all its bodies are calm.
//
// The test is on distance and not on speed. A swing is slow at each of its ends, and cloth that
// lies on something may tremble and go nowhere.
#include <algorithm>
#include <utility>

#include "math/scalar.h"
#include "world/body.h"

namespace cg {
namespace {

constexpr int kCalmTicks = kTicksPerSecond;
/// m, under the Earth's gravity. Swings are slower where there is less, and so this is less too.
constexpr float kCalmDistance = 0.001F;
constexpr float kMinGravityFraction = 0.01F;

}  // namespace

bool Body::isCalm() const { return sleep_.calmTicks == kCalmTicks; }

void Body::wake() {
  sleep_.calmTicks = 0;
  sleep_.isAsleep = false;
  reach_.reset();
}

/// One hash of the inputs notices every way that they can change. A collider that is removed, moved
/// far off or filtered out is simply missing from it.
void Body::checkInputs(const Environment& environment) {
  if (!isAsleep()) reach_.reset();
  if (sleep_.calmTicks == 0) return;
  Hash hash;
  wind_ = {environment, *this};
  wind_.forEachZone([&](const WindZoneDesc& zone) { hash.addEach(zone, windScale_); });
  bool isSteady = grabs_.all().empty() && hashInputs(hash, environment);
  hash.addEach(environment.gravity, wind_.uniform(), filter_.layers, filter_.meetsBodies);
  environment.colliders.find(bounds_, filter_, colliders_);
  for (const Collider* collider : colliders_) {
    hash.addEach(collider->id(), collider->shape().radius, collider->shape().core);
    isSteady &= !collider->moves();
  }
  if (std::exchange(sleep_.inputs, hash.value()) != hash.value() || !isSteady) wake();
}

void Body::sleepTick() { onSleepTick(!std::exchange(sleep_.isAsleep, true)); }

void Body::updateCalm(const Environment& environment, size_t islandSize) {
  const float gravity = length(environment.gravity) / kStandardGravity;
  const bool stays = staysWithin(kCalmDistance * std::clamp(gravity, kMinGravityFraction, 1.0F));
  const bool isCalmer = stays && keepsIsland(islandSize);
  sleep_ = {isCalmer ? std::min(sleep_.calmTicks + 1, kCalmTicks) : 0, int(islandSize), false,
            stays ? sleep_.inputs : 0};
}

}  // namespace cg
