#include "contact/planes.h"

#include "contact/reactions.h"

namespace cg {
namespace {

/// Two normals with a greater cosine than this are one plane.
constexpr float kSameCosine = 0.995F;
constexpr float kAsideCosine = 0.3F;
/// In a wedge, the lesser solid presses layers with this fraction of the load of a contact that has
/// let go.
constexpr float kWedgeShare = 0.3F;
/// A particle that starts a substep further into a solid than this many spacings is inside it.
constexpr float kMaxInset = 0.05F;

Plane4 selectPlane(Mask4 mask, const Plane4& yes, const Plane4& no) {
  return {select(mask, yes.normal, no.normal),    select(mask, yes.depth, no.depth),
          select(mask, yes.overlap, no.overlap),  select(mask, yes.clearance, no.clearance),
          select(mask, yes.carry, no.carry),      select(mask, yes.friction, no.friction),
          select(mask, yes.size, no.size),        select(mask, yes.maxPush, no.maxPush),
          (mask & yes.solid) | (~mask & no.solid)};
}

/// Whether the gap between two solids changes its shape. Jaws move as one, and rollers only along
/// themselves.
Mask4 changesShape(const Plane4& a, const Plane4& b) {
  // These are fractions of the first's move. The second allows for the chord of a turn.
  constexpr float kMinDifference = 0.01F;
  constexpr float kMinAdvance = 0.1F;
  const Float4 move = length(a.carry);
  return (length(a.carry - b.carry) > kMinDifference * move) &
         (abs(dot(a.carry, a.normal)) + abs(dot(b.carry, b.normal)) > kMinAdvance * move);
}

/// Four nodes' moves since their planes were measured.
struct Solving {
  Vec3x4 moved;
  Vec3x4 shift;
  Mask4 movable;
  Mask4 isStranded;
  const ContactLimits& limits;
  float maxInset;

  [[nodiscard]] Float4 depthBehind(const Plane4& plane) const {
    return plane.depth - dot(plane.normal, moved);
  }

  [[nodiscard]] Mask4 isInside(const Plane4& plane) const {
    return (plane.overlap - plane.clearance > maxInset) & (plane.depth > 0);
  }

  /// Moves them along `direction`, and returns the push. The plane stands back by `give` metres.
  /// Where it `presses` it has a slight load and no recovery, which layers could not resist.
  Float4 respond(const Plane4& plane, const Vec3x4& direction, Mask4 lanes, Float4 give = Float4{},
                 Mask4 presses = Mask4{}) {
    const Mask4 isFloor = plane.size == Plane4::kFloorSize;
    const Mask4 isDropped = isStranded & ~isFloor & (dot(plane.carry, plane.carry) == 0);
    const Float4 depth = select(lanes & movable & ~isDropped, depthBehind(plane) - give, Float4{});
    const Float4 overlap = plane.overlap - give;
    const Float4 shifted = dot(plane.normal, shift);
    const Mask4 letsGo = isInside(plane) | (depth - max(overlap, Float4{}) > plane.maxPush);
    const Response<Float4> limited(depth, overlap, shifted, letsGo, limits);
    const Response<Float4> firm(depth, overlap, shifted, false, {});
    const Float4 pressed = min(max(depth, Float4{}), splat(kWedgeShare * limits.weakPush));
    const Float4 push = select(isFloor, firm.push, select(presses, pressed, limited.push));
    const Float4 recovery =
        select(isFloor, firm.recovery, select(presses, Float4{}, limited.recovery));
    moved += direction * (push + recovery);
    shift += direction * recovery;
    return push;
  }
};

[[gnu::noinline]] void notePushes(const std::array<Node*, kLanes>& nodes, Surface& surface,
                                  std::span<const Collider* const> noted, const Plane4& plane,
                                  Float4 push, Mask4 isSqueezed) {
  for (int lane = 0; lane < kLanes && (lane == 0 || nodes[lane] != nodes[lane - 1]); ++lane) {
    if (plane.solid[lane] < 0 || push[lane] <= 0) continue;
    notePush(surface, *nodes[lane], *noted[plane.solid[lane]],
             toPoint(getLane(plane.normal, lane)) * (isSqueezed[lane] != 0 ? 0 : push[lane]),
             push[lane] * plane.friction[lane]);
  }
}

}  // namespace

void PlanePair::offer(const Plane4& offered) {
  if (count_++ == 0) {
    first_ = offered;
    second_ = Plane4{};
    return;
  }
  const Mask4 isDeeper = offered.depth > first_.depth;
  const Plane4 other = selectPlane(isDeeper, first_, offered);
  first_ = selectPlane(isDeeper, offered, first_);
  // Two deep planes that face one way would hide a third, into which they push the particle.
  const auto depthLeft = [&](const Plane4& plane) {
    const Float4 cosine = dot(plane.normal, first_.normal);
    return select(cosine < kSameCosine, plane.depth - cosine * max(first_.depth, Float4{}),
                  Plane4{}.depth);
  };
  const Float4 kept = depthLeft(second_);
  second_.depth = select(kept > Plane4{}.depth, second_.depth, kept);
  second_ = selectPlane(depthLeft(other) > kept, other, second_);
}

void PlanePair::solve(const std::array<Node*, kLanes>& nodes, Surface& surface,
                      std::span<const Collider* const> noted) const {
  const SurfaceState& state = surface.state;
  const ContactLimits& limits = state.limits;
  const float spacing = surface.cappedSpacing();
  const auto [a, b, c, d] = nodes;
  Solving four{toLanes({a->end, b->end, c->end, d->end}) - ends_,
               toLanes({a->shift, b->shift, c->shift, d->shift}),
               Float4{a->inverseMass, b->inverseMass, c->inverseMass, d->inverseMass} > 0,
               Mask4{a->isStranded, b->isStranded, c->isStranded, d->isStranded} != 0,
               limits,
               kMaxInset * spacing};
  const Mask4 all = Mask4{} - 1;
  if (!any((four.depthBehind(first_) > 0) | (four.depthBehind(second_) > 0))) return;
  const Vec3x4 before = four.moved;

  Vec3x4 support = first_.normal;
  Mask4 isSqueezed{};
  Float4 grip;
  Vec3x4 carry;
  Float4 push;
  if (count_ == 1) {
    push = four.respond(first_, first_.normal, all);
    grip = push * first_.friction;
    carry = first_.carry * grip;
    if (!noted.empty()) notePushes(nodes, surface, noted, first_, push, isSqueezed);
  } else {
    // What is solved last holds best, so that is the larger solid.
    const Mask4 swaps = (second_.size > first_.size) & (second_.depth > -ContactLimits::kNone);
    const Plane4 major = selectPlane(swaps, second_, first_);
    Plane4 minor = selectPlane(swaps, first_, second_);
    const Float4 cosine = dot(major.normal, minor.normal);
    // A squeezed particle rides with the solids, and the squeeze is its load (Baraff, Witkin and
    // Kass 2003). It gives up its clearances first, and after them it stays on the larger solid.
    const Float4 excess = four.depthBehind(major) + four.depthBehind(minor);
    const Float4 squeeze = select(cosine < kSqueezeCosine, max(excess, Float4{}), Float4{});
    // One that the lesser solid has come right down over stays there, and is not shoved out
    // sideways.
    const Mask4 isCovered = four.isInside(minor) & ~four.isInside(major) &
                            (major.depth > -major.clearance) & (cosine < kAsideCosine) &
                            (squeeze == 0);
    // A wedge that closes would drive particles out on all sides, and stretch the cloth round the
    // place where the solids overlap. So the lesser lets go early, and passes over the cloth. It
    // would force one layer through another even sooner, so on those it only presses.
    const Mask4 isLayered =
        (Mask4{a->isLayered, b->isLayered, c->isLayered, d->isLayered} != 0) |
        ((major.size == Plane4::kFloorSize) & (splat(surface.foldsDepth()) > 0));
    const Float4 height = -major.depth - major.clearance;
    const Mask4 isWedged = (cosine < kWedgeCosine) & changesShape(major, minor) &
                           (height < select(isLayered, splat(spacing), Float4{}));
    const Mask4 presses = isWedged & isLayered;
    const float maxPush = kMaxGripLoad * surface.seconds() * surface.seconds();
    minor.maxPush = select(isWedged & (minor.maxPush > maxPush), splat(maxPush), minor.maxPush);
    // A lift is only air, and gives up before the cloth is pinched.
    const Float4 pinch = max(
        squeeze - max(major.clearance + minor.clearance - 2 * state.thickness, Float4{}), Float4{});
    isSqueezed = (pinch > 0) | isCovered;
    const Float4 give =
        select(presses, Float4{}, min(squeeze / 2, major.clearance * (1 - kSqueezedClearance)));
    // Nor does a wedge grip held cloth, whose pins may go elsewhere.
    const Float4 maxLoad = splat(surface.isHeld() ? limits.weakPush : spacing);
    const Float4 load = min(squeezeLoad(pinch, spacing), select(isWedged, maxLoad, splat(spacing)));
    Float4 minorPush =
        four.respond(minor, minor.normal, ~isCovered, squeeze - give, presses) + load;
    push = four.respond(major, major.normal, all, give) + load;
    // In a crease, the second plane is met by sliding along the first.
    const Mask4 isCrease = (cosine < 0) & (cosine >= kSqueezeCosine) & ~isCovered & ~presses;
    const Float4 inverse = 1 / select(isCrease, 1 - cosine * cosine, splat(1));
    const Float4 along =
        four.respond(minor, (minor.normal - major.normal * cosine) * inverse, isCrease) * inverse;
    minorPush += along;
    push -= along * cosine;
    support = select(push >= minorPush, major.normal, minor.normal);
    support = select(presses, select(height < 0, major.normal, Vec3x4{}), support);
    grip = push * major.friction + minorPush * minor.friction;
    carry = major.carry * (push * major.friction) + minor.carry * (minorPush * minor.friction);
    if (!noted.empty()) {
      notePushes(nodes, surface, noted, minor, minorPush, isSqueezed);
      notePushes(nodes, surface, noted, major, push, isSqueezed);
    }
    push += minorPush;
  }

  const Mask4 isInside = four.isInside(first_) & ~isSqueezed;
  const auto moves = toPoints(four.moved - before);
  const auto shifts = toPoints(four.shift);
  const auto supports = toPoints(support);
  const auto carries = toPoints(carry);
  // A leaf of fewer than four points repeats its last.
  for (int lane = 0; lane < kLanes && (lane == 0 || nodes[lane] != nodes[lane - 1]); ++lane) {
    Node& node = *nodes[lane];
    if (node.inverseMass == 0) continue;
    node.touch();
    node.end += moves[lane];
    node.shift = shifts[lane];
    if (push[lane] > 0) node.support = supports[lane];
    if (push[lane] > 0 && first_.size[lane] > 0) node.pressure = supports[lane];
    node.isInside = isInside[lane] != 0;
    node.isSqueezed |= isSqueezed[lane] != 0;
    node.supportFriction = first_.friction[lane];
    node.grip += grip[lane];
    node.carry += carries[lane];
  }
}

}  // namespace cg
