#include "contact/world/island_contacts.h"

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
    if (contacts != nullptr && hasPairs(*contacts)) visit(*contacts);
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
  for (int rank = 0; rank < int(island.size()); ++rank) {
    isHeard_ |= island[rank]->events().wants(CG_EVENT_CONTACT);
    SurfaceContacts* each = island[rank]->surfaceContacts();
    if (each == nullptr) continue;
    each->surface().state.rank = rank;
    each->meetsOthers = false;
  }
  forEachTwoThatMeet([](Body& a, Body& b) {
    a.surfaceContacts()->meetsOthers = b.surfaceContacts()->meetsOthers = true;
    Surface& first = a.surfaceContacts()->surface();
    Surface& second = b.surfaceContacts()->surface();
    if (second.state.isNew) return partTwins(second, first);
    if (first.state.isNew) partTwins(first, second);
  });
}

void IslandContacts::solve(Substep substep) {
  for (Body* body : island_) body->meetSolids(substep, island_, work_.solids);

  bool isStale = false;
  forEachSurface(
      [&](const SurfaceContacts& each) { isStale = isStale || !lastSearch_ || each.isStale(); });
  if (isStale) search();
  solvePairs();
  for (Body* body : island_) body->applySolidFriction();

  // The solids come both before the pairs' guard and after it. Cloth that has crossed cloth is
  // untangled, where cloth that is threaded on a solid may stay so.
  for (Body* body : island_) body->guardSolids(work_.solids);
  if (guardPairs()) {
    for (Body* body : island_) body->guardSolids(work_.solids);
  }
  for (Body* body : island_) body->endContacts();
}

void IslandContacts::solvePairs() {
  for (Body* body : island_) {
    SurfaceContacts* contacts = body->surfaceContacts();
    if (contacts != nullptr && !hasPairs(*contacts)) contacts->relaxation().forget();
  }
  forEachSurface([&](SurfaceContacts& each) { each.addContacts(work_.pairs); });
  forEachSurface([](SurfaceContacts& each) { each.addSupports(); });
  forEachSurface([](SurfaceContacts& each) { each.relaxation().warmStart(); });
  for (int pass = 0; pass < Relaxation::kPasses; ++pass) {
    forEachSurface([&](SurfaceContacts& each) { each.relaxation().relax(work_.pairs); });
  }
  forEachSurface([](SurfaceContacts& each) { each.relaxation().end(); });
  if (isHeard_) forEachSurface([](SurfaceContacts& each) { each.noteTouches(); });
}

bool IslandContacts::guardPairs() {
  for (int round = 0; round < kGuardRounds; ++round) {
    bool hasMoved = false;
    forEachSurface(
        [&](SurfaceContacts& each) { hasMoved |= guard(each.pairs(), round, work_.pairs); });
    if (!hasMoved) return round > 0;
  }
  return true;
}

void IslandContacts::search() {
  // Old pairs are better than a search that is cut short.
  const bool isFirst = !lastSearch_;
  if (!isFirst && work_.searches.done + *lastSearch_ > work_.searches.limit) return;
  const int64_t doneBefore = work_.searches.done;
  forEachSurface([&](SurfaceContacts& each) { each.beginSearch(work_.searches); });
  // Points come first, because they matter most where a list runs out of room.
  for (const SimplexKind kind : {kPoint, kSegment}) {
    forEachTwoThatMeet([&](Body& a, Body& b) {
      if (work_.searches.isSpent()) return;
      work_.searches.count(kNarrowTest);
      if (isFirst && kind == kPoint) {
        findTangles(a, b, work_.searches);
        findTangles(b, a, work_.searches);
      }
      a.surfaceContacts()->search(*b.surfaceContacts(), kind, work_.searches);
    });
    forEachSurface([&](SurfaceContacts& each) {
      if (each.self.isOn) each.search(each, kind, work_.searches);
    });
  }
  lastSearch_ = work_.searches.done - doneBefore;
}

}  // namespace cg
