#include "cloth/bending/bending.h"

#include <algorithm>

namespace cg {

Bending::Bending(const ClothDesc& desc)
    : desc_(desc), limits_(desc), inverseMass_(desc.grid.blocks()), maxMove_(inverseMass_) {}

[[gnu::cold]] void Bending::updateRest() {
  for (int particle = 0; particle < desc_.grid.particles(); ++particle) {
    const Cell cell = desc_.grid.cell(particle);
    inverseMass_[cell.block][cell.lane] = desc_.inverseMass[particle];
  }
  std::ranges::fill(maxMove_, splat(desc_.particleDiameter / 2));
  limits_.clear();
  measureHinges(limits_);
}

[[gnu::cold]] void Bending::limitMove(int particle, float edgeLength) {
  const Cell cell = desc_.grid.cell(particle);
  maxMove_[cell.block][cell.lane] = std::min(+maxMove_[cell.block][cell.lane], edgeLength / 2);
}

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
