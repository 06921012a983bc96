#include "cloth/constraints/bending.h"

#include "math/tick.h"

namespace cg {
namespace {

/// s. Using the offset as it will be this much later damps the wrinkles too.
constexpr float kLookAhead = 0.006F;

/// A valley is this much as stiff as a ridge, and so is sharper.
constexpr float kValleyStiffness = 0.35F;

/// Only the outward part is softened, which leaves the force that of an energy.
Vec3x4 softenValley(Vec3x4 bend, const Vec3x4& place) {
  const Float4 outward = max(bend.x * place.x + bend.z * place.z, Float4{});
  const Float4 eased =
      outward * (1 - kValleyStiffness) / (place.x * place.x + place.z * place.z + 1e-6F);
  return {bend.x - place.x * eased, bend.y, bend.z - place.z * eased};
}

/// Calls `use(slot, left + right - 2 here)` for each block of a ring.
template <class Use>
void forEachBendAcross(const Vec3x4* ring, int slots, Use use) {
  Vec3x4 slopeBefore = ring[0] - ringNeighbour(ring, slots, -1);
  for (int slot = 0; slot < slots; ++slot) {
    const Vec3x4 slope = ringNeighbour(ring, slots, slot + 1) - ring[slot];
    use(slot, slope - slopeBefore);
    slopeBefore = slope;
  }
}

}  // namespace

Bending::Bending(const ClothDesc& desc) : grid_(desc.grid), desc_(desc.bending) {
  if (desc_.spacingAcross == 0) return;
  offset_.resize(grid_.blocks());
  curvature_.resize(grid_.blocks());
}

/// It solves for the step at which `sharpest`, below, is 1.
float Bending::substepsFor(const BendingDesc& desc, float rigidity) {
  const float rate =
      4 * sqrt(rigidity) *
      (1 / (desc.spacingAcross * desc.spacingAcross) + 1 / (desc.spacingDown * desc.spacingDown));
  const float half = rate * kLookAhead / 2;
  return kTickSeconds * rate * (half + sqrt(half * half + 1));
}

void Bending::updateWeights(float rigidity, float substepSeconds) {
  if (offset_.empty()) return;
  const float scale = sqrt(rigidity) * substepSeconds;
  acrossWeight_ = scale / (desc_.spacingAcross * desc_.spacingAcross);
  downWeight_ = scale / (desc_.spacingDown * desc_.spacingDown);

  // The force is explicit, so it must never remove more than the whole of the sharpest wrinkle.
  const float sharpest = 4 * (acrossWeight_ + downWeight_) * sqrt(1 + kLookAhead / substepSeconds);
  acrossWeight_ /= std::max(1.0F, sharpest);
  downWeight_ /= std::max(1.0F, sharpest);
}

void Bending::solve(Particles& particles) {
  if (acrossWeight_ == 0) return;
  const int firstRow = desc_.firstRow;
  const int slots = grid_.slots();
  const int lastRow = grid_.rows - 1;
  const Float4 across = splat(acrossWeight_);
  const Float4 down = splat(downWeight_);
  const Float4 lookAhead = splat(kLookAhead);
  Vec3x4* position = particles.position.data();
  Vec3x4* offset = offset_.data();
  Vec3x4* curvature = curvature_.data();

  for (int block = (firstRow - 1) * slots; block < grid_.blocks(); ++block) {
    offset[block] =
        position[block] - particles.target[block] + particles.velocity[block] * lookAhead;
  }
  for (int row = firstRow; row <= lastRow; ++row) {
    const int first = row * slots;
    const Vec3x4* here = offset + first;
    forEachBendAcross(here, slots, [&](int slot, Vec3x4 bend) {
      bend = bend * across;
      // The edge is free: nothing bends it downwards.
      if (row < lastRow)
        bend += (here[slot - slots] + here[slot + slots] - here[slot] * 2.0F) * down;
      curvature[first + slot] = softenValley(bend, particles.target[first + slot]);
    });
  }
  // The same stencil transposed, so that the forces sum to nothing.
  for (int row = firstRow; row <= lastRow; ++row) {
    const int first = row * slots;
    const Vec3x4* here = curvature + first;
    forEachBendAcross(here, slots, [&](int slot, Vec3x4 bend) {
      Vec3x4 bendDown = here[slot - slots];
      if (row < lastRow) bendDown -= here[slot] * 2.0F;
      if (row + 1 < lastRow) bendDown += here[slot + slots];
      position[first + slot] -= bend * across + bendDown * down;
    });
  }
}

}  // namespace cg
