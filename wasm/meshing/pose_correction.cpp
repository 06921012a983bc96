#include "meshing/pose_correction.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/shape_query.h"
#include "math/scalar.h"

namespace cg {
namespace {

constexpr int kMaxSlices = 8;
constexpr size_t kMaxSweeps = 256;
/// m. A collider that is further from the cloth is left out, however fast it comes.
constexpr float kMaxReach = 1;
/// Rounds of pushing and relaxing in each slice, and in the last. They end once no edge is
/// stretched by more than `kTolerableStretch`.
constexpr int kRounds = 3;
constexpr int kLastRounds = 16;
constexpr float kTolerableStretch = 0.15F;
/// In a slice a collider moves by no more than this fraction of its radius, so points stay on their
/// own side of it.
constexpr float kSliceTravel = 0.4F;
constexpr float kMinRadius = 0.02F;  // m, that a sharp shape is taken to have
/// A collider that moves by less than this many metres against the cloth is left out.
constexpr float kNegligible = 1e-4F;
/// A point that a collider sweeps along keeps this fraction of the room that it had, so that layers
/// stay in their order.
constexpr float kKeptRoom = 0.25F;
/// A point lies on a collider, or on layers over it, within this many metres of its clearance.
constexpr float kWedgeReach = 0.03F;
/// Colliders that move by much less than this many metres in a tick say nothing of the time.
constexpr float kTellingTravel = 0.01F;

/// m, for a point that is `arm` metres from the centre, at most.
float travelBetween(const RigidPose& from, const RigidPose& to, float arm) {
  const Quat turn = to.rotation * from.rotation.inverse();
  return float(length(to.position - from.position)) +
         2 * length(Vec3{turn.x, turn.y, turn.z}) * arm;
}

float squaredLength(Float4 span) { return sumLanes(span * span); }

Vec3x4 blockAt(const Float4* points) {
  return toLanes({points[0], points[1], points[2], points[3]});
}

Box boxAt(const Float4* points) {
  return {min(min(points[0], points[1]), min(points[2], points[3])),
          max(max(points[0], points[1]), max(points[2], points[3]))};
}

/// The `pose` is the same in every lane.
Box boundsOf(const Shape& shape, const Affine<Float4>& pose) {
  if (shape.isPlane()) return {splat(-Box::kFar), splat(Box::kFar)};
  const auto pointOf = [](const Vec3x4& lanes) { return toPoint(getLane(lanes, 0)); };
  const Float4 half = abs(pointOf(pose.x)) * shape.core.x + abs(pointOf(pose.y)) * shape.core.y +
                      abs(pointOf(pose.z)) * shape.core.z + shape.maxRadius();
  return {pointOf(pose.origin) - half, pointOf(pose.origin) + half};
}

}  // namespace

[[gnu::cold]] PoseCorrection::PoseCorrection(const Cloth& cloth, const Environment& environment)
    : cloth_(cloth),
      environment_(environment),
      now_(cloth.posing().skin().joints, kRestJoint),
      motions_(now_.size()),
      start_((cloth.solver().grid().particles() + kLanes - 1) / kLanes * kLanes),
      drift_(start_),
      points_(start_),
      give_(start_.size()),
      boxes_(start_.size() / kLanes),
      supports_(boxes_.size()),
      isMoved_(boxes_.size()),
      longest_(cloth.body().topology().edges.size()) {
  sweeps_.reserve(kMaxSweeps);
  unsettled_.reserve(boxes_.size());
}

bool PoseCorrection::findMotions(Vec3d& origin, float blend) {
  const SkinningState& pose = cloth_.posing().state();
  const Vec3d restOrigin = cloth_.posing().skin().origin;
  const Vec3d oldOrigin = origin;
  bool moved = false;
  for (size_t joint = 0; joint < now_.size(); ++joint) {
    const Joint& now = now_[joint];
    const Joint before = pose.jointAt(joint, blend);
    if (joint == 0) origin += now.apply(restOrigin) - before.apply(restOrigin);
    const Quat turn = turnBetween(before, now);
    motions_[joint] = {turn, turn.axes(), relative(before, restOrigin, oldOrigin),
                       relative(now, restOrigin, origin)};
    for (const Vec3d change :
         {now.x - before.x, now.y - before.y, now.z - before.z, now.origin - before.origin}) {
      moved |= dot(change, change) > 0;
    }
  }
  return moved;
}

bool PoseCorrection::anyColliderMoves(float blend) const {
  return std::ranges::any_of(colliders_, [&](const Collider* collider) {
    if (!collider->isShown()) return false;
    const RigidPose past = collider->pastPose(blend);
    const RigidPose shown = collider->shownPose();
    return travelBetween(past, shown, collider->shape().boundingRadius() + 1) >= kNegligible;
  });
}

void PoseCorrection::hashShown(Hash& hash) {
  hash.add(now_);
  environment_.colliders.find(cloth_.body().bounds(), cloth_.body().filter(), colliders_);
  for (const Collider* collider : colliders_) hash.add(collider->shownPose());
}

Box PoseCorrection::carry(std::span<const Float4> points, Vec3 originShift) {
  const ClothSolver& cloth = cloth_.solver();
  const JointMotion& first = motions_[0];
  Box bounds;
  for (int particle = 0; particle < int(points.size()); ++particle) {
    const Vec3 point = fromPoint(points[particle]);
    const Vec3 rest = cloth_.posing().skin().shape[particle];
    const bool isPinned = cloth.isPinned(particle);
    const auto carriedBy = [&](int joint) {
      const auto& [turn, rotation, before, after] = motions_[joint];
      const Vec3 place = after.apply(rest);
      return toDouble(isPinned ? place : place + rotation.rotate(point - before.apply(rest)));
    };
    const Vec3 start = first.after.origin + first.rotation.rotate(point - first.before.origin);
    const Vec3 end =
        cloth_.posing().skinning().followsJoints(particle)
            ? toFloat(blendOver(cloth_.posing().skin().influenceOn(particle), carriedBy))
            : point - originShift;
    start_[particle] = toPoint(start);
    drift_[particle] = toPoint(end - start);
    give_[particle] = isPinned ? 0 : 1;
    bounds.include(toPoint(start));
    bounds.include(toPoint(end));
  }
  return bounds;
}

/// A least-squares fit of the colliders' moves since that moment to their moves in the last tick.
float PoseCorrection::findLead(float blend) const {
  double along = 0;
  double squared = kTellingTravel * kTellingTravel;
  for (const Collider* collider : colliders_) {
    if (!collider->isShown()) continue;
    const Vec3d last = collider->pastPose(1).position - collider->pastPose(0).position;
    along += dot(last, collider->shownPose().position - collider->pastPose(blend).position);
    squared += dot(last, last);
  }
  return std::clamp(float(along / squared), 0.0F, 1.0F);
}

void PoseCorrection::predictDrift(float lead) {
  const ClothSolver& cloth = cloth_.solver();
  const Posing& posing = cloth_.posing();
  // Takes the cloth at one end of the last tick along with the first joint, to its pose now.
  const auto carrierAt = [&](float blend) {
    const Joint joint = posing.state().jointAt(0, blend);
    Affine<float> motion = turnBetween(joint, now_[0]).axes();
    motion.origin =
        motion.rotate(toFloat(cloth.state().originAt(blend) - joint.apply(posing.skin().origin)));
    return motion;
  };
  const Affine<float> first = carrierAt(0);
  const Affine<float> last = carrierAt(1);
  for (int particle = 0; particle < cloth.grid().particles(); ++particle) {
    const Vec3 move =
        last.apply(cloth.at(particle)) -
        first.apply(read(cloth.state().previousPosition, cloth.grid().cell(particle)));
    drift_[particle] += (toPoint(move) - drift_[particle]) * (lead * give_[particle]);
  }
}

int PoseCorrection::findSweeps(const Box& box, Vec3d oldOrigin, Vec3d origin, float blend) {
  const Aabb bounds = Aabb::around({}, box);
  const JointMotion& first = motions_[0];
  const float edge = cloth_.solver().desc().cellLength;
  float drift = 0;
  for (const Float4 each : drift_) drift = std::max(drift, squaredLength(each));
  drift = sqrt(drift);
  float slices = 1;
  sweeps_.clear();
  for (const Collider* each : colliders_) {
    const Collider& collider = *each;
    const Shape& shape = collider.shape();
    if (shape.mesh != nullptr || sweeps_.size() == kMaxSweeps) continue;
    const RigidPose past = collider.pastPose(blend);
    RigidPose to = collider.isShown() ? collider.shownPose() : past;
    RigidPose from{past.position - oldOrigin, past.rotation};
    to.position -= origin;
    // A plane's own centre may be far off, so its point that is nearest to the cloth stands in.
    for (RigidPose* pose : {&from, &to}) {
      const Vec3d normal = toDouble(pose->rotation.apply({0, 1, 0}));
      if (shape.isPlane()) pose->position = normal * dot(pose->position, normal);
    }
    from = {toDouble(first.after.origin +
                     first.rotation.rotate(toFloat(from.position) - first.before.origin)),
            first.turn * from.rotation};
    const float arm = shape.isPlane() ? float(length(bounds.max - bounds.min)) : length(shape.core);
    const float travel = travelBetween(from, to, arm) + drift;
    const float radius = std::max(shape.minRadius(), kMinRadius);
    // An edge between two points on a round shape dips into it by its sagitta.
    const float sagitta = shape.isPlane() ? 0 : std::min(edge * edge / (4 * radius), radius / 2);
    const float clearance = cloth_.fabric().thickness() + sagitta;
    const Aabb reach =
        Aabb{to.position, to.position}.expanded(shape.boundingRadius() + clearance + travel);
    if (travel < kNegligible || travel > kTeleportDistance) continue;
    if (!shape.isPlane() && !reach.overlaps(bounds)) continue;
    sweeps_.push_back({&shape, from, to, clearance,
                       clearance + std::max(kWedgeReach, travel * kKeptRoom / (1 - kKeptRoom))});
    if (!shape.isPlane()) slices = std::max(slices, std::ceil(travel / (kSliceTravel * radius)));
  }
  return int(std::min(slices, float(kMaxSlices)));
}

void PoseCorrection::pushOut(const Sweep& sweep, float time) {
  const auto& [shape, from, to, clearance, reach] = sweep;
  const auto poseOf = [](Vec3d position, Quat rotation) {
    Affine<float> pose = rotation.axes();
    pose.origin = toFloat(position);
    return splat(pose);
  };
  const Affine<Float4> start = poseOf(from.position, from.rotation);
  const Affine<Float4> now = poseOf(mix(from.position, to.position, double(time)),
                                    nlerp(from.rotation, to.rotation, time));
  const auto localTo = [&](const Affine<Float4>& pose, const Float4* points) {
    return pose.rotateBack(blockAt(points) - pose.origin);
  };
  const float size = shape->isPlane() ? Box::kFar : shape->boundingRadius();
  const Box near = boundsOf(*shape, now).expanded(reach);
  for (const int block : unsettled_) {
    const int first = kLanes * block;
    Box& box = boxes_[block];
    if (!box.overlaps(near)) continue;
    const Vec3x4 local = localTo(now, &points_[first]);
    if (!shape->isPlane() && !mayReach(*shape, local, local, reach)) continue;
    const auto [normal, distance] = nearestOn(*shape, local);
    if (!any(distance < reach)) continue;
    // A point may stay as near as it was, so that a collider at rest changes nothing.
    const Float4 was = nearestOn(*shape, localTo(start, &start_[first])).distance;
    const Float4 allowed = min(was, clearance + (was - clearance) * kKeptRoom);
    const Float4 give{give_[first], give_[first + 1], give_[first + 2], give_[first + 3]};
    // As in the simulation, the lesser of two colliders passes over what is wedged between them.
    // What is inside one has been let go of.
    const Vec3x4 outward = now.rotate(normal);
    Support4& support = supports_[block];
    const Mask4 isWedged = (support.size > size) & (dot(outward, support.normal) < kWedgeCosine);
    const Mask4 supports = (support.size <= size) & (distance < clearance + kWedgeReach);
    support = {select(supports, outward, support.normal),
               select(supports, splat(size), support.size)};
    const Float4 depth =
        select(isWedged | (was < 0), Float4{}, max(allowed - distance, Float4{}) * give);
    const std::array<Float4, kLanes> pushes = toPoints(outward * depth);
    forEachLane([&](int lane) { points_[first + lane] += pushes[lane]; });
    box = boxAt(&points_[first]);
    if (any(depth > kNegligible)) isMoved_[block] = 1;
  }
}

bool PoseCorrection::pushAllOut(float time) {
  unsettled_.clear();
  for (int block = 0; block < int(boxes_.size()); ++block) {
    if (std::exchange(isMoved_[block], 0) == 0) continue;
    unsettled_.push_back(block);
    boxes_[block] = boxAt(&points_[kLanes * block]);
  }
  for (const Sweep& sweep : sweeps_) pushOut(sweep, time);
  return std::ranges::count(isMoved_, 1) > 0;
}

bool PoseCorrection::relax() {
  // Pulling too far spreads a push over more cloth in each pass.
  constexpr float kOverRelaxation = 1.5F;
  const MeshTopology& topology = cloth_.body().topology();
  float worst = 0;
  const auto shorten = [&](int edge) {
    const auto [a, b] = topology.edges[edge];
    const Float4 span = points_[b] - points_[a];
    const float squared = squaredLength(span);
    if (squared <= longest_[edge] || give_[a] + give_[b] == 0) return;
    const float excess = 1 - sqrt(longest_[edge] / squared);
    worst = std::max(worst, excess);
    const Float4 pull = span * (kOverRelaxation * excess / (give_[a] + give_[b]));
    points_[a] += pull * give_[a];
    points_[b] -= pull * give_[b];
    if (squaredLength(pull) > kNegligible * kNegligible)
      isMoved_[a / kLanes] = isMoved_[b / kLanes] = 1;
  };
  const auto shortenAt = [&](int point) {
    if (isMoved_[point / kLanes] == 0) return;
    for (const int edge : topology.edgesAt[point]) shorten(edge);
  };
  const int count = cloth_.solver().grid().particles();
  for (int point = 0; point < count; ++point) shortenAt(point);
  for (int point = count; point-- > 0;) shortenAt(point);
  return worst < kTolerableStretch;
}

void PoseCorrection::apply(std::span<Float4> points, Vec3d& origin, float blend) {
  const Vec3d oldOrigin = origin;
  const bool moved = findMotions(origin, blend);
  Box before;
  for (const Float4 point : points) before.include(point);
  const float reach = kMaxReach + float(length(origin - oldOrigin));
  environment_.colliders.find(Aabb::around(oldOrigin, before.expanded(reach)),
                              cloth_.body().filter(), colliders_);
  if (!moved && !anyColliderMoves(blend)) return;
  const Box bounds = carry(points, toFloat(origin - oldOrigin));
  if (const float lead = findLead(blend); lead > 0) predictDrift(lead);
  const int slices = findSweeps(bounds, oldOrigin, origin, blend);

  const std::vector<Edge>& edges = cloth_.body().topology().edges;
  for (size_t edge = 0; edge < edges.size() && !sweeps_.empty(); ++edge) {
    const auto [a, b] = edges[edge];
    const Float4 span = start_[b] - start_[a];
    longest_[edge] =
        cloth_.tears().damage().broken(int(edge))
            ? std::numeric_limits<float>::max()
            : std::max(squaredLength(span), squaredLength(span + drift_[b] - drift_[a]));
  }
  points_ = start_;
  std::ranges::fill(supports_, Support4{});
  for (int slice = 1; slice <= slices; ++slice) {
    const float time = float(slice) / float(slices);
    for (size_t index = 0; index < points_.size(); ++index) {
      points_[index] += drift_[index] * (1 / float(slices));
    }
    std::ranges::fill(isMoved_, 1);
    int roundsLeft = slice == slices ? kLastRounds : kRounds;
    while (pushAllOut(time) && roundsLeft-- > 0) {
      if (relax()) roundsLeft = 0;
    }
  }
  std::copy_n(points_.begin(), points.size(), points.begin());
}

}  // namespace cg
