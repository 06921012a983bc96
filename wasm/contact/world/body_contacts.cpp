#include "contact/world/body_contacts.h"

#include <algorithm>

namespace cg {
namespace {

/// A gap of this many spacings leaves no way between a cloth's points for another's edges.
constexpr float kSealingGap = 0.75F;
/// m. Coarse cloths lie no further apart than this, and their edges meet instead.
constexpr float kMaxSealingGap = 0.03F;

float sealingGap(const Surface& surface) {
  return surface.isRope() ? std::max(2 * surface.maxRadius(), 0.01F)
                          : std::min(kSealingGap * surface.state.spacing, kMaxSealingGap);
}

/// m. The sum of two surfaces' is more than any gap between them, with its tolerance.
float maxReach(const SurfaceContacts& contacts) {
  return contacts.surface().state.thickness + sealingGap(contacts.surface());
}

/// `a` is cloth if either is, and is otherwise the finer.
void searchPair(SurfaceContacts& a, SurfaceContacts& b) {
  Surface& first = a.surface();
  Surface& second = b.surface();
  const float thickness = first.state.thickness + second.state.thickness;
  const float sealing = std::min(sealingGap(first), sealingGap(second));
  const float tolerance = sealing / (second.isRope() ? 2 : 5);
  if (first.isRope()) return a.search(second, {0, tolerance, false, true, false});
  if (second.isRope()) {
    // A rope is drawn on a curve through its points, which bulges out from its segments.
    const float gap = std::max(thickness, sealingGap(first) / 4);
    a.search(second, {gap, tolerance, false, true, false});
    return b.search(first, {gap, tolerance, true, false, false});
  }
  const float gap = std::max(thickness, sealing);
  const bool hasHoles = gap < 0.9F * kSealingGap * first.state.spacing;
  a.search(second, {gap, tolerance, true, gap < 0.7F * kSealingGap * first.state.spacing, false});
  if (hasHoles) b.search(first, {gap, tolerance, true, false, false});
}

void findTangles(Body& body, Body& other) {
  Untangler* untangler = body.untangler();
  if (untangler == nullptr || other.untangler() == nullptr) return;
  for (int leaf = 0; leaf < body.bodyContacts()->surface().tree().leafCount(); ++leaf) {
    if (untangler->isDue(leaf)) untangler->check(leaf, *other.untangler());
  }
}

}  // namespace

template <class Visit>
void BodyContacts::forEachPair(Visit visit) const {
  for (auto first = island_.begin(); first != island_.end(); ++first) {
    for (auto second = first + 1; second != island_.end(); ++second) {
      Body& a = **first;
      Body& b = **second;
      if (a.filter().accepts(b.filter()) && a.bounds().overlaps(b.bounds())) visit(a, b);
    }
  }
}

void BodyContacts::solve(Substep now) {
  if (island_.size() == 1 || island_[0]->bodyContacts() == nullptr) return;
  const auto strays = [&](Body* body) {
    SurfaceContacts& contacts = *body->bodyContacts();
    const Surface& surface = contacts.surface();
    const bool isNew = surface.state.substep.start() == time_;
    return isNew && !contacts.forecast().holds(surface.particles(), surface.state.substep,
                                               sealingGap(surface) / 2);
  };
  if (now.end() > searchedUntil_ || std::ranges::any_of(island_, strays)) search(now);
  for (Body* body : island_) body->bodyContacts()->solve(now);
  time_ = now.end();
}

void BodyContacts::search(Substep now) {
  for (Body* body : island_) body->bodyContacts()->renewForecast();
  searchedUntil_ = std::clamp(time_ + kSearchSpan, now.end(), 1.0F);
  for (Body* body : island_) body->bodyContacts()->beginSearch(time_, searchedUntil_);
  forEachPair([&](Body& a, Body& b) {
    const auto rank = [](const Surface& surface) {
      return std::pair(surface.isRope(), surface.state.spacing);
    };
    SurfaceContacts* first = a.bodyContacts();
    SurfaceContacts* second = b.bodyContacts();
    if (!first->bounds().expanded(maxReach(*first) + maxReach(*second)).overlaps(second->bounds()))
      return;
    first->requireRefit();
    second->requireRefit();
    if (rank(second->surface()) < rank(first->surface())) std::swap(first, second);
    if (time_ == 0) {
      findTangles(a, b);
      findTangles(b, a);
    }
    searchPair(*first, *second);
  });
}

void BodyContacts::endTick() const {
  forEachPair([](Body& a, Body& b) {
    a.reactTo(b);
    b.reactTo(a);
  });
}

}  // namespace cg
