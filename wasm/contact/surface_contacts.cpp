#include "contact/surface_contacts.h"

#include <algorithm>
#include <utility>

#include "contact/friction.h"

namespace cg {
namespace {

/// Two parts of one surface are held no further apart than this fraction of their distance at rest.
constexpr float kRestFraction = 0.6F;

bool takesPart(const Surface& surface, const Surface::Element& element) {
  const std::vector<float>& radius = surface.state.radius;
  return radius.empty() || (radius[element.points[0]] >= 0 && radius[element.points[1]] >= 0);
}

float radiusAt(const Surface& surface, const BarycentricPoint& site) {
  const std::vector<float>& radius = surface.state.radius;
  if (radius.empty()) return 0;
  return radius[site.points[0]] * site.weights[0] + radius[site.points[1]] * site.weights[1];
}

/// A place at the moment `now`, which may be part of the way through its surface's own substep.
struct Moment {
  Vec3 place;
  Vec3 move;  ///< m in that whole substep

  Moment(const Surface& surface, const BarycentricPoint& site, Substep now)
      : place(surface.at(site)) {
    const Substep own = surface.state.substep;
    move = place - surface.startOf(site);
    place -= move * ((own.end() - now.end()) * float(own.count));
  }
};

}  // namespace

SurfaceContacts::SurfaceContacts(Surface& surface)
    : surface_(surface), forecast_(surface.particles().blocks()) {
  contacts_.reserve(maxContacts(surface.pointCount()));
}

void SurfaceContacts::beginSearch(float from, float until) {
  contacts_.clear();
  searchedFrom_ = from;
  searchedUntil_ = until;
  isRefitted_ = false;
  const Box box = forecast_.bounds(surface_.particles(), surface_.seconds(), until);
  bounds_ = Aabb::around(surface_.state.origin, box.expanded(surface_.maxRadius()));
}

void SurfaceContacts::requireRefit() {
  if (std::exchange(isRefitted_, true)) return;
  surface_.predictPaths(forecast_, searchedFrom_, searchedUntil_);
  surface_.refit(true);
}

void SurfaceContacts::renewForecast() {
  surface_.state.speed = forecast_.record(surface_.particles(), surface_.state.substep);
}

void SurfaceContacts::search(Surface& other, const SurfaceSearch& search) {
  const Float4 offset = toPoint(toFloat(surface_.state.origin - other.state.origin));
  const float reach = search.gap + search.tolerance + surface_.maxRadius() + other.maxRadius();
  const auto enters = [&](int node) {
    if (&other == &surface_) return true;
    // A leaf's own search of the other surface ends as soon.
    return surface_.tree().isLeaf(node) || other.mayMeet(surface_.box(node).shifted(offset), reach);
  };
  surface_.tree().forEachLeaf(enters, [&](int leaf) {
    if (!search.leaves.empty() && search.leaves[leaf] == 0) return;
    for (const SimplexKind kind : {kPoint, kSegment, kTriangle}) {
      if (!std::array{search.points, search.edges, search.triangles}[kind - 1]) continue;
      const std::span<const Surface::Element> elements = surface_.elements(kind, leaf);
      for (size_t first = 0; first < elements.size(); first += kLanes) {
        searchPacket(kind, elements.subspan(first), other, search);
      }
    }
  });
}

void SurfaceContacts::searchPacket(SimplexKind kind, std::span<const Surface::Element> elements,
                                   Surface& other, const SurfaceSearch& search) {
  const bool isSelf = &other == &surface_;
  const Vec3 offset = toFloat(surface_.state.origin - other.state.origin);
  const float reach = search.gap + search.tolerance + surface_.maxRadius() + other.maxRadius();
  const int count = std::min(int(elements.size()), kLanes);
  Packet packet = surface_.packetOf(kind, elements);
  for (Vec3x4& corner : packet.start) corner += splat(offset);
  for (int lane = 0; lane < count; ++lane) {
    if (!takesPart(surface_, elements[lane])) packet.used[lane] = 0;
  }
  if (!any(packet.used)) return;

  const SweptBox box = packet.bounds();
  const Box near = box.start.expanded(reach);
  const SweptBox* entered = nullptr;  // the node that the search is in, and its relative moves
  Box moves;
  NearestFew4 found;
  const auto offer = [&](int leaf) {
    // A leaf that is searched itself finds its own points' contacts.
    if (kind == kTriangle && !search.leaves.empty() && search.leaves[leaf] != 0) return;
    const auto mayReach = [&](const Box& start) {
      const Box swept = start.sweptBy(moves);
      return swept.overlaps(near) && (kind != kPoint || swept.isNear(packet.start[0], reach));
    };
    if (!mayReach(entered->start)) return;
    for (const Surface::Element& element : other.elements(counterpart(kind), leaf)) {
      if (!mayReach(other.startBoxOf(element)) || other.isTorn(counterpart(kind), element) ||
          !takesPart(other, element)) {
        continue;
      }
      Mask4 used = packet.used;
      for (int lane = 0; isSelf && lane < count; ++lane) {
        if (sharePoint(elements[lane], element)) used[lane] = 0;
      }
      Corners4 start;
      Corners4 move;
      other.spread(element, start, move);
      const Closest4 closest = findClosest(kind, packet.start, start);
      NearestFew::offerLanes(
          found, used, closest,
          blend(packet.move, closest.weights) - blend(move, closest.otherWeights), Float4{}, reach,
          &element);
    }
  };
  const auto enters = [&](int node) {
    entered = &other.box(node);
    moves = entered->relativeMoves(box.move);
    return entered->start.sweptBy(moves).overlaps(near);
  };
  other.tree().forEachLeaf(enters, offer);

  for (int lane = 0; lane < count; ++lane) {
    for (const Proximity& near : found[lane].all()) {
      const BarycentricPoint site = pointOn(elements[lane], near.weights);
      const auto& otherElement = *static_cast<const Surface::Element*>(near.other);
      const BarycentricPoint otherSite = pointOn(otherElement, near.otherWeights);
      float gap = search.gap + radiusAt(surface_, site) + radiusAt(other, otherSite);
      if (isSelf) {
        gap = std::min(gap, kRestFraction * length(other.restAt(site) - other.restAt(otherSite)));
      }
      const bool isFixed = surface_.inverseMassAt(site) + other.inverseMassAt(otherSite) == 0;
      if (isFixed || near.leastDistance() > gap + search.tolerance ||
          contacts_.size() == maxContacts(surface_.pointCount())) {
        continue;
      }
      // A rope that has gone through cloth would be wedged there, and stretch the edges round it.
      if (other.isRope() && !surface_.isRope() && surface_.isPiercedBy(other, otherElement))
        continue;
      contacts_.push_back({site, otherSite, &other, near.normal, gap - dot(near.normal, offset)});
    }
  }
}

void SurfaceContacts::solveWithItself(const SurfaceSearch& wanted) {
  const Substep substep = surface_.state.substep;
  if (substep.index == 0 || substep.end() > searchedUntil_ ||
      !forecast_.holds(surface_.particles(), substep, wanted.tolerance)) {
    renewForecast();
    beginSearch(substep.start(), std::max(substep.start() + kSearchSpan, substep.end()));
    requireRefit();
    search(surface_, wanted);
  }
  solve(substep);
}

/// A push becomes velocity over its own body's substep. Weighing each side by that substep as well
/// as by its inverse mass keeps the momentum of two bodies that divide the tick differently.
void SurfaceContacts::solve(Substep now) const {
  const Substep own = surface_.state.substep;
  for (const auto& [site, otherSite, other, normal, gap] : contacts_) {
    const Substep others = other->state.substep;
    if (now.endsBefore(own.count >= others.count ? own : others)) continue;
    const bool together = !now.endsBefore(own) && !now.endsBefore(others);
    const float slack = together ? 0 : (own.count < others.count ? surface_ : *other).longestMove();
    if (dot(normal, surface_.at(site) - other->at(otherSite)) >= gap + slack) continue;
    const Moment here(surface_, site, now);
    const Moment there(*other, otherSite, now);
    const float depth = gap - dot(normal, here.place - there.place);
    if (depth <= 0) continue;

    const auto finer = float(std::max(own.count, others.count));
    const Vec3 moved =
        here.move * (float(own.count) / finer) - there.move * (float(others.count) / finer);
    ContactLimits limits = weakerOf(surface_.state.limits, other->state.limits);
    limits.maxRecovery =
        kPartingSpeed * min(surface_.cappedSpacing(), other->cappedSpacing()) / finer;
    const auto [push, recovery] = Response(depth, depth + dot(normal, moved), limits, false);
    const float friction = sqrt(surface_.state.friction * other->state.friction);
    const Vec3 pushed = normal * push - frictionCorrection(normal, push, moved, friction);
    if (other != &surface_) surface_.state.wasPushed = other->state.wasPushed = true;
    const float ownStep = finer / float(own.count);
    const float otherStep = finer / float(others.count);
    const float mass =
        1 / (surface_.inverseMassAt(site) * ownStep + other->inverseMassAt(otherSite) * otherStep);
    surface_.push(site, pushed * (mass * ownStep), normal * (recovery * mass * ownStep));
    other->push(otherSite, pushed * (-mass * otherStep), normal * (-recovery * mass * otherStep));
  }
}

}  // namespace cg
