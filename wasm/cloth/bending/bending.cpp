#include "cloth/bending/bending.h"

#include <algorithm>

namespace cg {

Bending::Bending(const ClothDesc& desc)
    : desc_(desc),
      inverseMass_(toBlocks(desc.grid, desc.inverseMass)),
      maxMove_(splat(desc.particleDiameter / 2)) {}

/// A mode of phase p in a step, measured n steps ahead, is stable while p² (1 + 2 n) is under 4.
void Bending::updateWeights(const BendingMaterial& material, float substepSeconds) {
  constexpr float kStableLoad = 3.3F;
  constexpr float kMinSubstepsAhead = 0.25F;
  const float ahead = std::max(material.lookAhead / substepSeconds, kMinSubstepsAhead);
  substepsAhead_ = splat(ahead);
  pastPrediction_ = splat((ahead - 1) * substepSeconds);
  perStiffness_ = material.rigidity * kFabricDensity * substepSeconds * substepSeconds;
  perLimit_ = kStableLoad / (1 + 2 * ahead);
}

}  // namespace cg
