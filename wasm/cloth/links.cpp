#include "cloth/links.h"

namespace cg {

void Links::mend(const Pattern& pattern, Stepping stepping) {
  count_ = brokenCount_ = 0;
  even_.resize(batches_.size());
  for (int link = 0; link < numbers(); ++link) {
    const std::optional<LinkEnds> joined = ends(link);
    if (!joined) continue;
    const Vec3 span = pattern.rest[joined->b] - pattern.rest[joined->a];
    batches_[link / kLanes].restSquared[link % kLanes] = dot(span, span);
    ++count_;
  }
  weigh(pattern, stepping);
}

void Links::weigh(const Pattern& pattern, Stepping stepping) {
  for (int link = 0; link < numbers(); ++link) {
    const std::optional<LinkEnds> joined = ends(link);
    if (!joined || !holds(link)) continue;
    const auto [a, b, kind] = *joined;
    const float compliance = pattern.compliance[std::min(a, b) / pattern.grid.columns].of(kind);
    const float sum = pattern.inverseMass[a] + pattern.inverseMass[b];
    const float stiffness = kErrorScale * stiffnessPerPass(sum, compliance, stepping);
    Link4& batch = batches_[link / kLanes];
    batch.shareA[link % kLanes] = sum > 0 ? stiffness * pattern.inverseMass[a] / sum : 0;
    batch.shareB[link % kLanes] = sum > 0 ? stiffness * pattern.inverseMass[b] / sum : 0;
  }
  for (size_t batch = 0; batch < batches_.size(); ++batch) {
    even_[batch] = any(batches_[batch].shareA != batches_[batch].shareB) ? 0 : 1;
  }
}

void Links::sever(int link) {
  if (!holds(link)) return;
  Link4& batch = batches_[link / kLanes];
  batch.restSquared[link % kLanes] = Link4::kAbsent;
  batch.shareA[link % kLanes] = batch.shareB[link % kLanes] = 0;
  ++brokenCount_;
}

std::vector<float> Links::stretches(std::span<const Vec3x4> position, int firstParticle) {
  std::vector<Float4> squaredRatio(stretchBatches());
  measure(position, squaredRatio);
  std::vector<float> result;
  result.reserve(kLanes * squaredRatio.size());
  int link = firstStretchLink();
  for (const Float4 squared : squaredRatio) {
    // Only a grid is measured in part, and there a batch lies in one row.
    const std::optional<LinkEnds> first = firstParticle > 0 ? ends(link) : std::nullopt;
    const bool wanted = !first || std::min(first->a, first->b) >= firstParticle;
    const Float4 stretch = abs(sqrt(squared) - 1);
    for (int lane = 0; lane < kLanes; ++lane, ++link) {
      if (wanted && holds(link)) result.push_back(stretch[lane]);
    }
  }
  return result;
}

}  // namespace cg
