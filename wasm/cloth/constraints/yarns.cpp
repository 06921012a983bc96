#include "cloth/constraints/yarns.h"

#include <algorithm>

namespace cg {
namespace {

/// A fraction of a segment's inverse mass that is added as compliance. Without it, a yarn that
/// two pins hold straight would have no finite tension.
constexpr float kMinYarnCompliance = 1e-4F;
/// The fraction of its shortfall that a segment makes up in a substep. Its neighbours push at the
/// same time, so more would overshoot.
constexpr float kPushRelaxation = 0.6F;
/// s. Loads are averaged over about this long, so that a brief jolt tears nothing.
constexpr float kLoadFilterTime = 0.02F;
/// A yarn that can tear really stretches by this fraction of the strain that its load stands for.
/// With no give at all, one that two pins hold straight would snap under any weight.
constexpr float kTearableGive = 0.1F;

}  // namespace

[[gnu::cold]] Yarns::Yarns(const ClothDesc& desc, const DistanceConstraints& links)
    : desc_(desc), links_(links), layout_(desc, links), segments_(layout_.blocks()) {
  int maxCount = 0;
  for (const Family& family : layout_.families()) {
    maxCount = std::max(maxCount, family.count);
    maxWidth_ = std::max(maxWidth_, family.width);
    if (family.isRings) closing_.resize(layout_.blocks());
  }
  rings_.resize(maxWidth_);
  mayOverstretch_.resize(layout_.families().size());
  points_.resize(maxCount);
  lengthened_.resize(maxCount);
  rows_.resize(maxWidth_ + maxCount);
}

void Yarns::updateWeights(std::span<const float> inverseMass, const LinkMaterial& material) {
  for (const Family& family : layout_.families()) {
    for (int point = 0; point < kLanes * family.count; ++point) {
      const int particle = layout_.particleAt(family, point / kLanes, point % kLanes);
      segments_[family.first + point / kLanes].inverseMass[point % kLanes] =
          particle == YarnLayout::kNone ? 0 : inverseMass[particle];
      const int row = point / kLanes - family.width;
      if (family.isRings && row >= 0 && particle != YarnLayout::kNone &&
          particle == layout_.particleAt(family, row % family.width, point % kLanes)) {
        closing_[family.first + row][point % kLanes] = inverseMass[particle];
      }
    }
  }

  const float step = material.stepping.seconds();
  const float perStepSquared = 1 / (step * step);
  const float spacing = tearingSpacing(desc_.particleDiameter);
  strainPerPull_ =
      2 * kTearingStep * kTearingStep * perStepSquared / (spacing * spacing * kYarnStrength);
  const float give = material.tears ? kTearableGive * strainPerPull_ : 0;
  links_.forEachStretchLink([&](int link, LinkEnds ends) {
    const int index = layout_.segmentOf(link);
    if (index == YarnLayout::kNone) return;
    const float sum = inverseMass[ends.a] + inverseMass[ends.b];
    // The rings of a ghost's dome are stretchy, and are left to their links.
    const int row = ends.a / desc_.grid.columns;
    const bool isInDome = row < material.topRows && row == ends.b / desc_.grid.columns;
    if (sum == 0 || isInDome || !links_.isActive(link)) return breakLink(link);
    const float restSquared = links_.restSquared(link);
    const float compliance =
        material.complianceOf(ends, desc_.grid) * perStepSquared +
        give * std::max(inverseMass[ends.a], inverseMass[ends.b]) * restSquared;
    const float pushSoftness =
        sum / kPushRelaxation + compliance + material.pushCompliance * perStepSquared;
    Segment4& segment = segments_[index / kLanes];
    const int lane = index % kLanes;
    segment.restLength[lane] = sqrt(restSquared);
    segment.softness[lane] = sum * (1 + kMinYarnCompliance) + compliance;
    segment.pushWeight[lane] = 1 / (pushSoftness * restSquared + kTinySquare);
  });

  compliance_ = material.compliance.stretch * perStepSquared;
  loadBlend_ = decayFraction(1 / kLoadFilterTime, step);
  // A yarn that can tear has give enough, and has to feel the pull of its pins.
  std::ranges::transform(layout_.families(), mayOverstretch_.begin(), [&](const Family& family) {
    return !material.tears && runsBetweenPins(family);
  });
}

/// Whether some yarn may both start and end at a pin. It errs towards yes.
bool Yarns::runsBetweenPins(const Family& family) const {
  bool starts = false;
  bool ends = false;
  for (int block = family.first; block < family.first + family.count - family.width; ++block) {
    const Mask4 joined = segments_[block].softness > 0;
    starts |= any(joined & (segments_[block].inverseMass == 0));
    ends |= any(joined & (segments_[block + family.width].inverseMass == 0));
  }
  return starts && ends;
}

void Yarns::breakLink(int link) {
  const int index = layout_.segmentOf(link);
  if (index == YarnLayout::kNone) return;
  Segment4& segment = segments_[index / kLanes];
  const int lane = index % kLanes;
  segment.restLength[lane] = segment.softness[lane] = segment.pushWeight[lane] = 0;
}

void Yarns::beginTick(float speed) {
  constexpr float kLivelySpeed = 0.5F;  // m/s, far more than a one-sided push could keep up
  // A ghost's cloth never rests.
  firmness_ = desc_.grid.polar ? 1 : smoothstep(kLivelySpeed, 2 * kLivelySpeed, speed);
}

void Yarns::solve(std::span<Vec3x4> position, std::span<Float4> loads, bool backwards,
                  bool pinsMove) {
  worst_ = {};
  if (const std::span<const Family> paths = layout_.pathFamilies(); !paths.empty()) {
    Float4* buffer = layout_.buffer().load(position);
    for (size_t index = 0; index < paths.size(); ++index) {
      const Family& family = paths[backwards ? paths.size() - 1 - index : index];
      layout_.readPaths(family, buffer, points_.data());
      solveFamily(family, loads, pinsMove);
      layout_.writePaths(family, points_.data(), buffer);
    }
    layout_.buffer().store(position);
  }
  for (const Family& strip : layout_.strips()) {
    const bool isAllInDome = desc_.grid.polar && strip.isRings &&
                             !any(segments_[strip.first + strip.width - 1].softness > 0);
    if (isAllInDome) continue;
    layout_.readStrip(strip, position.data(), points_.data());
    solveFamily(strip, loads, pinsMove);
    layout_.writeStrip(strip, points_.data(), position.data());
  }
}

void Yarns::solveFamily(const Family& family, std::span<Float4> loads, bool pinsMove) {
  YarnRow* rows = rows_.data() + maxWidth_;
  const Segment4* segments = &segments_[family.first];
  if (pinsMove && mayOverstretch_[&family - layout_.families().data()] != 0) {
    lengthenBetweenPins(points_.data(), segments, rows, family.count, family.width,
                        lengthened_.data());
    segments = lengthened_.data();
  }
  if (family.isRings) {
    solveRings(points_.data(), segments, &closing_[family.first], rows, rings_.data(), family.count,
               family.width, firmness_);
  } else {
    solveYarns(points_.data(), segments, rows, family.count, family.width, firmness_);
  }
  if (!loads.empty()) measureLoads(family, rows, loads);
}

void Yarns::measureLoads(const Family& family, const YarnRow* rows, std::span<Float4> loads) {
  const YarnRow* row = rows;
  const int end = family.first + family.count - family.width;
  for (int block = family.first; block < end; ++block, ++row) {
    const Segment4& segment = segments_[block];
    const Float4 pull = select(row->tension > 0, length(row->pull), Float4{});
    const Float4 inverseMass =
        max(segment.inverseMass, segments_[block + family.width].inverseMass);
    const Float4 strain = pull * max(inverseMass * segment.restLength * strainPerPull_,
                                     compliance_ / (segment.restLength + 1e-9F));
    loads[block] = mix(loads[block], strain, loadBlend_);
    // The filter alone would go on breaking a yarn that its first break has made slack.
    const Float4 lasting = min(loads[block], strain);
    if (!any(lasting > worst_.strain)) continue;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (lasting[lane] > worst_.strain) worst_ = {kLanes * block + lane, lasting[lane]};
    }
  }
}

}  // namespace cg
