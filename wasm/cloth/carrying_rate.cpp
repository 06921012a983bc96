#include "cloth/carrying_rate.h"

#include <algorithm>
#include <optional>

#include "math/scalar.h"

namespace cg {
namespace {

/// Spacings by which a rigid body may press its particles out of the cloth as it is stopped.
constexpr float kMaxDent = 0.5F;
/// m. A body is taken to gain the speed of a fall from this height, before the cloth is taut.
constexpr float kSag = 0.2F;
/// Spacings by which a stitch's load may move one particle in a substep. Several yarns share it.
constexpr float kStitchLoad = 0.5F;

/// It goes by the blow that is to come. To shorten the step under a load would throw that load.
float rateToStop(const Collider& collider, const ClothScale& scale, float density) {
  constexpr float kLeastParticles = 6;
  const RigidBody& rigid = *collider.rigidBody();
  const float radius = std::min(collider.shape().boundingRadius(), scale.size / 2);
  const float touching =
      density * std::max(1.5F * radius * radius, kLeastParticles * scale.spacing * scale.spacing);
  const RigidState& state = rigid.state();
  const double squared =
      dot(state.velocity, state.velocity) + 2 * kSag * length(state.acceleration);
  return sqrt(float(squared * rigid.mass()) / touching) / (kMaxDent * scale.spacing);
}

}  // namespace

float findCarryingRate(const ClothBody& body, const ClothScale& scale, float density, float last) {
  const float particleMass = density * scale.spacing * scale.spacing;
  float wanted = sqrt(body.stitchLoad() / (particleMass * kStitchLoad * scale.spacing));
  std::optional<Aabb> bounds;
  for (const Collider* collider : body.colliders()) {
    if (!collider->isMovable()) continue;
    if (!bounds) bounds = body.particleBounds().expanded(kSag);
    if (collider->bounds().overlaps(*bounds))
      wanted = std::max(wanted, rateToStop(*collider, scale, density));
  }
  // It changes in large steps, because each change of substeps disturbs cloth at rest.
  constexpr float kMaxRate = 64 * kTicksPerSecond;
  if (wanted > last) return std::min(1.2F * wanted, kMaxRate);
  return wanted < 0.6F * last ? 0.97F * last : last;
}

}  // namespace cg
