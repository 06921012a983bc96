#include "cloth/pose/skinning.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "cloth/constraints/max_distance.h"
#include "math/scalar.h"

namespace cg {
namespace {

constexpr int kNoIndex = -1;
constexpr int kSettlingTicks = 5;  // in which yarns come back to their lengths

}  // namespace

Joint SkinningState::jointAt(size_t joint, float blend) const {
  if (!active()) return kRestJoint;
  const Joint& from = earlierJoints[joint];
  const Joint& to = previousJoints[joint];
  const double back = 1 - blend;
  return {mix(to.x, from.x, back), mix(to.y, from.y, back), mix(to.z, from.z, back),
          mix(to.origin, from.origin, back)};
}

[[gnu::cold]] Skinning::Skinning(const Skin& skin, ClothSolver& cloth, SkinningState& state)
    : skin_(skin),
      cloth_(cloth),
      state_(state),
      placedIndex_(cloth.grid().particles(), kNoIndex),
      from_(cloth.grid().blocks()),
      to_(from_),
      bulge_(from_),
      held_(from_.size()),
      turns_(skin.joints) {
  state.joints.reserve(skin.joints);
  state.previousJoints.reserve(skin.joints);
  state.earlierJoints.reserve(skin.joints);
  state.placed.reserve(placedIndex_.size());
}

void Skinning::activate() {
  if (state_.active()) return;
  state_.joints.assign(skin_.joints, kRestJoint);
  state_.earlierJoints = state_.previousJoints = state_.joints;
}

PlacedPin& Skinning::place(int particle, Vec3d goal) {
  if (placedIndex_[particle] == kNoIndex) {
    placedIndex_[particle] = int(state_.placed.size());
    state_.placed.push_back({});
  }
  PlacedPin& pin = state_.placed[placedIndex_[particle]];
  return pin = {particle, goal, pin.breakForce};
}

void Skinning::unplace(int particle) {
  const int entry = placedIndex_[particle];
  if (entry == kNoIndex) return;
  state_.placed[entry] = state_.placed.back();
  placedIndex_[state_.placed[entry].particle] = entry;
  placedIndex_[particle] = kNoIndex;
  state_.placed.pop_back();
}

void Skinning::onStateLoaded() {
  std::ranges::fill(placedIndex_, kNoIndex);
  for (int entry = 0; entry < int(state_.placed.size()); ++entry) {
    placedIndex_[state_.placed[entry].particle] = entry;
  }
}

Vec3d Skinning::skinned(int particle, std::span<const Joint> joints) const {
  const Vec3d rest = skin_.origin + toDouble(skin_.shape[particle]);
  return blendOver(skin_.influenceOn(particle),
                   [&](int joint) { return joints[joint].apply(rest); });
}

bool Skinning::usesTarget(int particle) const {
  const std::vector<float>& memory = cloth_.desc().memory;
  const auto isLimitedBy = [&](std::span<const Float4> limits) {
    if (limits.empty()) return false;
    const Cell cell = cloth_.grid().cell(particle);
    return limits[cell.block][cell.lane] < kNoMaxDistance;
  };
  return cloth_.isPinned(particle) ||
         (!memory.empty() && memory[particle] > 0 && !state_.isLetGo) ||
         isLimitedBy(cloth_.state().maxDistance) || isLimitedBy(state_.backstop);
}

bool Skinning::followsJoints(int particle) const {
  const int anchor = cloth_.state().tethers[particle].anchor;
  if (placedIndex_[particle] != kNoIndex) return false;
  return (anchor != Tether::kNone && placedIndex_[anchor] == kNoIndex) || usesTarget(particle);
}

void Skinning::refreshTargets() {
  for (int particle = 0; particle < int(placedIndex_.size()); ++particle) {
    if (cloth_.isPinned(particle)) continue;
    const Cell cell = cloth_.grid().cell(particle);
    const Vec3d goal = skinned(particle, state_.previousJoints);
    setLane(cloth_.targets()[cell.block], cell.lane, toFloat(goal - cloth_.origin()));
  }
}

bool Skinning::findTurns() {
  const float teleportW = cos(float(CG_TELEPORT_TURN) * kPi / 360);
  bool allTurnFar = true;
  for (size_t joint = 0; joint < turns_.size(); ++joint) {
    const auto [x, y, z, w] = turnBetween(state_.previousJoints[joint], state_.joints[joint]);
    turns_[joint] = toDouble(Vec3{x, y, z} * (1 / (1 + w)));
    allTurnFar &= w < teleportW;
  }
  return allTurnFar;
}

Skinning::Moves Skinning::findTargets() {
  Moves moves{kNoIndex, {}, std::numeric_limits<double>::max()};
  std::ranges::copy(cloth_.targets(), from_.begin());
  to_ = from_;
  std::ranges::fill(bulge_, Vec3x4{});
  std::ranges::fill(held_, Float4{});
  const auto setGoal = [&](int particle, Vec3d goal, Vec3d turn) {
    const Cell cell = cloth_.grid().cell(particle);
    const Vec3d move = goal - cloth_.origin() - toDouble(read(from_, cell));
    moves.shortestSquared = std::min(moves.shortestSquared, dot(move, move));
    if (moves.particle == kNoIndex) moves = {particle, move, moves.shortestSquared};
    held_[cell.block][cell.lane] = 1;
    setLane(to_[cell.block], cell.lane, toFloat(goal - cloth_.origin()));
    // An arc's height is half its chord times the tangent of a quarter of its angle.
    setLane(bulge_[cell.block], cell.lane, toFloat(cross(move * 0.5, turn)));
  };
  for (const PlacedPin& pin : state_.placed) setGoal(pin.particle, pin.goal, {});
  const float* inverseMass = cloth_.state().inverseMass.data();
  const bool onlyPinsUseTargets =
      cloth_.desc().memory.empty() && cloth_.state().maxDistance.empty() && state_.backstop.empty();
  for (int particle = 0; particle < int(placedIndex_.size()); ++particle) {
    const bool isUsed = onlyPinsUseTargets ? inverseMass[particle] == 0 : usesTarget(particle);
    if (!isUsed || placedIndex_[particle] != kNoIndex) continue;
    setGoal(particle, skinned(particle, state_.joints),
            blendOver(skin_.influenceOn(particle), [&](int joint) { return turns_[joint]; }));
  }
  return moves;
}

void Skinning::beginTick(bool isFirst) {
  const bool turned = findTurns() && state_.placed.empty();
  state_.teleporting &= !state_.isLetGo;
  Moves moves = findTargets();
  const bool jumped = moves.shortestSquared > kTeleportDistance * kTeleportDistance;
  if (moves.particle == kNoIndex && skin_.isFree && state_.teleporting) {
    refreshTargets();
    moves = {0, skinned(0, state_.joints) - skinned(0, state_.previousJoints), 0};
  }
  state_.earlierJoints = state_.previousJoints;
  if (moves.particle != kNoIndex && (state_.teleporting || jumped || turned)) {
    carryCloth(moves.particle, moves.first);
    std::ranges::fill(turns_, Vec3d{});
    findTargets();
    state_.earlierJoints = state_.joints;
  }
  state_.previousJoints = state_.joints;
  // New cloth starts in the skinned shape, so that a sleeve is round its arm in any pose.
  if (std::exchange(state_.teleporting, false) && isFirst && skin_.joints > 1) {
    std::ranges::copy(to_, cloth_.targets().begin());
    refreshTargets();
    cloth_.moveToTargets();
    findTargets();
    state_.settlingTicks = kSettlingTicks;
  }
}

void Skinning::endTick() {
  if (travel() > kTeleportDistance) state_.settlingTicks = kSettlingTicks;
  if (state_.settlingTicks == 0) return;
  --state_.settlingTicks;
  cloth_.stop();
}

float Skinning::travel() const {
  Float4 squared{};
  for (size_t block = 0; block < to_.size(); ++block) {
    const Vec3x4 move = to_[block] - from_[block];
    squared = max(squared, dot(move, move));
  }
  return sqrt(maxLane(squared));
}

RigidMotion Skinning::fitMotion() const {
  // A pivot among the targets that count keeps the fit precise.
  Vec3 pivot;
  for (size_t block = 0; block < held_.size(); ++block) {
    for (int lane = 0; any(held_[block] > 0) && lane < kLanes; ++lane) {
      if (held_[block][lane] > 0) pivot = getLane(to_[block], lane);
    }
  }
  RigidFit fit(pivot);
  for (size_t block = 0; block < held_.size(); ++block) {
    if (!any(held_[block] > 0)) continue;
    fit.add(held_[block], mix(from_[block], to_[block], 0.5F), to_[block] - from_[block]);
  }
  RigidMotion motion = fit.solve();
  // A fit to chords gives twice the tangent of half the angle.
  const float tangent = length(motion.turn) / 2;
  if (tangent > 0) motion.turn = motion.turn * (atan2(tangent, 1) / tangent);
  return motion;
}

/// Moves the cloth rigidly, so that one particle's target makes its jump and turns as its joint
/// has.
[[gnu::cold]] void Skinning::carryCloth(int particle, Vec3d jump) {
  const int joint = skin_.influenceOn(particle).joints[0];
  Affine<float> motion = turnBetween(state_.previousJoints[joint], state_.joints[joint]).axes();
  const Vec3 pivot = read(cloth_.targets(), cloth_.grid().cell(particle));
  motion.origin = pivot - motion.rotate(pivot);
  cloth_.transform(motion);
  state_.feltShift = motion.rotate(state_.feltShift);
  cloth_.teleport(cloth_.origin() + jump);
}

void Skinning::setTargets(Substep substep) {
  const std::span<Vec3x4> targets = cloth_.targets();
  const float back = 1 - substep.end();
  const float rise = 4 * back * substep.end();
  for (size_t block = 0; block < targets.size(); ++block) {
    targets[block] = mix(to_[block], from_[block], back) + bulge_[block] * rise;
  }
}

}  // namespace cg
