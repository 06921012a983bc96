#include "cloth/constraints/distance.h"

namespace cg {

void DistanceConstraints::setRestLengths(std::span<const Vec3> rest) {
  count_ = brokenCount_ = 0;
  forEachLink([&](int link, LinkEnds ends) {
    const Vec3 span = rest[ends.b] - rest[ends.a];
    batches_[link / kLanes].restSquared[link % kLanes] = dot(span, span);
    ++count_;
  });
}

[[gnu::cold]] void DistanceConstraints::updateRestLengths(std::span<const Vec3> rest) {
  forEachLink([&](int link, LinkEnds ends) {
    const Vec3 span = rest[ends.b] - rest[ends.a];
    if (isActive(link)) batches_[link / kLanes].restSquared[link % kLanes] = dot(span, span);
  });
}

void DistanceConstraints::updateWeights(std::span<const float> inverseMass,
                                        const LinkMaterial& material) {
  forEachLink([&](int link, LinkEnds ends) {
    if (!isActive(link)) return;
    const auto [a, b, kind] = ends;
    const float compliance = material.complianceOf(ends, grid_);
    const float sum = inverseMass[a] + inverseMass[b];
    const float stiffness = kErrorScale * stiffnessPerPass(sum, compliance, material.stepping);
    Link4& batch = batches_[link / kLanes];
    batch.weightA[link % kLanes] = sum > 0 ? stiffness * inverseMass[a] / sum : 0;
    batch.weightB[link % kLanes] = sum > 0 ? stiffness * inverseMass[b] / sum : 0;
  });
  onWeightsChanged();
}

void DistanceConstraints::breakLink(int link) {
  if (!isActive(link)) return;
  Link4& batch = batches_[link / kLanes];
  batch.restSquared[link % kLanes] = Link4::kAbsent;
  batch.weightA[link % kLanes] = batch.weightB[link % kLanes] = 0;
  ++brokenCount_;
}

std::span<float> DistanceConstraints::stretches(std::span<const Vec3x4> position, int firstParticle,
                                                std::span<Float4> buffer) {
  measure(position, buffer);
  // The results are packed over the ratios that have been read.
  auto* result = reinterpret_cast<float*>(buffer.data());
  size_t count = 0;
  int link = firstStretchLink();
  for (const Float4 squared : buffer) {
    // Only a grid is measured in part, and there a batch lies in one row.
    const std::optional<LinkEnds> first =
        firstParticle > 0 ? endsOf(link / kLanes)[0] : std::nullopt;
    const bool wanted = !first || std::min(first->a, first->b) >= firstParticle;
    const Float4 stretch = abs(sqrt(squared) - 1);
    for (int lane = 0; lane < kLanes; ++lane, ++link) {
      if (wanted && isActive(link)) result[count++] = stretch[lane];
    }
  }
  return {result, count};
}

}  // namespace cg
