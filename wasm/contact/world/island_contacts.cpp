#include "contact/world/island_contacts.h"

#include "contact/guard.h"
#include "contact/twins.h"

namespace cg {
namespace {

/// Null unless the body has pairs in this substep.
SurfaceContacts* withPairs(Body& body) {
  SurfaceContacts* contacts = body.surfaceContacts();
  return contacts != nullptr && contacts->hasPairs() ? contacts : nullptr;
}

/// Calls `visit(other)` for each whose surface it may meet.
template <class Visit>
void forEachNeighbour(const Body& body, BodyList others, Visit visit) {
  for (Body* other : others) {
    if (other != &body && body.bounds().overlaps(other->bounds()) && body.meets(*other))
      visit(*other);
  }
}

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
    if (SurfaceContacts* contacts = withPairs(*body)) visit(*contacts);
  }
}

template <class Visit>
void IslandContacts::forEachTwoThatMeet(Visit visit) const {
  for (size_t rank = 0; rank < island_.size(); ++rank) {
    Body& body = *island_[rank];
    forEachNeighbour(body, island_.subspan(rank + 1), [&](Body& other) { visit(body, other); });
  }
}

IslandContacts::IslandContacts(const BodyJobs& jobs, Work& work)
    : jobs_(jobs), island_(jobs.bodies()), work_(work) {
  for (int rank = 0; rank < int(island_.size()); ++rank) {
    isHeard_ |= island_[rank]->events().wants(CG_EVENT_CONTACT);
    SurfaceContacts* each = island_[rank]->surfaceContacts();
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
  jobs_.run(work_.solids, [&](Body& body, WorkAccount& work) {
    body.meetSolids(substep, island_, work);
    if (SurfaceContacts* contacts = withPairs(body)) contacts->checkForecast();
  });

  bool isStale = false;
  forEachSurface([&](const SurfaceContacts& each) { isStale |= !lastSearch_ || each.isStale(); });
  if (isStale) search();
  solvePairs();

  // The solids come both before the pairs' guard and after it. Cloth that has crossed cloth is
  // untangled, where cloth that is threaded on a solid may stay so.
  jobs_.run(work_.solids, [](Body& body, WorkAccount& work) {
    body.applySolidFriction();
    body.guardSolids(work);
  });
  if (guardPairs()) {
    jobs_.run(work_.solids, [](Body& body, WorkAccount& work) { body.guardSolids(work); });
  }
}

void IslandContacts::solvePairs() {
  for (Body* body : island_) {
    SurfaceContacts* contacts = body->surfaceContacts();
    if (contacts != nullptr && !contacts->hasPairs()) contacts->relaxation().forget();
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
  jobs_.run(work_.searches, [](Body& body, WorkAccount& work) {
    if (SurfaceContacts* contacts = withPairs(body)) contacts->beginSearch(work);
  });
  jobs_.run([&](Body& body) {
    forEachNeighbour(body, island_, [&](Body& other) {
      body.surfaceContacts()->prepareFor(other.surfaceContacts()->surface());
    });
  });
  if (isFirst) {
    forEachTwoThatMeet([&](Body& a, Body& b) {
      findTangles(a, b, work_.searches);
      findTangles(b, a, work_.searches);
    });
  }
  jobs_.run(work_.searches, [&](Body& body, WorkAccount& work) { findPairsOf(body, work); });
  lastSearch_ = work_.searches.done - doneBefore;
}

void IslandContacts::findPairsOf(Body& body, WorkAccount& work) const {
  SurfaceContacts* contacts = withPairs(body);
  if (contacts == nullptr) return;
  // Points come first, because they matter most where a list runs out of room.
  for (const SimplexKind kind : {kPoint, kSegment}) {
    forEachNeighbour(body, island_, [&](Body& other) {
      contacts->search(other.surfaceContacts()->surface(), kind, work);
    });
    if (contacts->self.isOn) contacts->search(contacts->surface(), kind, work);
  }
}

}  // namespace cg
