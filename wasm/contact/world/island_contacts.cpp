#include "contact/world/island_contacts.h"

#include <utility>

#include "contact/guard.h"
#include "contact/twins.h"

namespace cg {
namespace {

void findTangles(Body& body, Body& other, WorkAccount& work) {
  Untangler* untangler = body.untangler();
  if (untangler == nullptr || other.untangler() == nullptr) return;
  for (int leaf = 0; leaf < body.surfaceContacts()->surface().tree().leafCount(); ++leaf) {
    if (untangler->isDue(leaf)) untangler->check(leaf, *other.untangler(), work);
  }
}

}  // namespace

template <class Visit>
void IslandContacts::forEachSurface(Visit visit) const {
  for (Body* body : island_) {
    SurfaceContacts* contacts = body->surfaceContacts();
    if (contacts != nullptr && (island_.size() > 1 || contacts->self.isOn)) visit(*contacts);
  }
}

template <class Visit>
void IslandContacts::forEachTwoThatMeet(Visit visit) const {
  for (auto first = island_.begin(); first != island_.end(); ++first) {
    for (auto second = first + 1; second != island_.end(); ++second) {
      if ((*first)->meets(**second) && (*first)->bounds().overlaps((*second)->bounds()))
        visit(**first, **second);
    }
  }
}

IslandContacts::IslandContacts(BodyList island, Work& work) : island_(island), work_(work) {
  forEachTwoThatMeet([](Body& lower, Body& upper) {
    Surface& first = lower.surfaceContacts()->surface();
    Surface& second = upper.surfaceContacts()->surface();
    if (second.state.isNew) return partTwins(second, first);
    if (first.state.isNew) partTwins(first, second);
  });
}

void IslandContacts::solve(Substep substep) {
  for (Body* body : island_) body->meetSolids(substep, island_, work_.solids);

  bool hasPairs = false;
  bool isStale = !lastSearch_;
  forEachSurface([&](const SurfaceContacts& each) {
    hasPairs = true;
    isStale = isStale || each.isStale();
  });
  if (hasPairs && isStale) search();
  forEachSurface([&](SurfaceContacts& each) { each.solveNormals(work_.pairs); });

  for (auto body = island_.rbegin(); island_.size() > 1 && body != island_.rend(); ++body) {
    (*body)->surfaceContacts()->passLoadsDown();
  }
  forEachSurface([](SurfaceContacts& each) { each.applyFriction(false); });
  for (Body* body : island_) body->applySolidFriction(work_.solids);
  forEachSurface([](SurfaceContacts& each) { each.applyFriction(true); });

  for (int round = 0; round < kGuardRounds && std::exchange(hasPairs, false); ++round) {
    forEachSurface(
        [&](SurfaceContacts& each) { hasPairs |= guard(each.pairs(), round, work_.pairs); });
  }
  for (Body* body : island_) body->endContacts();
}

void IslandContacts::search() {
  // Old pairs are better than a search that is cut short.
  const bool isFirst = !lastSearch_;
  if (!isFirst && work_.searches.done + *lastSearch_ > work_.searches.limit) return;
  const int64_t doneBefore = work_.searches.done;
  forEachSurface([&](SurfaceContacts& each) { each.beginSearch(work_.searches); });
  forEachTwoThatMeet([&](Body& a, Body& b) {
    if (work_.searches.isSpent()) return;
    work_.searches.count(kNarrowTest);
    if (isFirst) findTangles(a, b, work_.searches);
    if (isFirst) findTangles(b, a, work_.searches);
    a.surfaceContacts()->search(*b.surfaceContacts(), work_.searches);
  });
  forEachSurface([&](SurfaceContacts& each) {
    if (each.self.isOn) each.search(each, work_.searches);
  });
  lastSearch_ = work_.searches.done - doneBefore;
}

}  // namespace cg
