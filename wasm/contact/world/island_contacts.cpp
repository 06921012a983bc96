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

/// Calls `visit(surface)` for those of a body's neighbours whose pairs with it are out of date.
template <class Visit>
void forEachToSearch(Body& body, BodyList island, Visit visit) {
  forEachNeighbour(body, island, [&](Body& other) {
    SurfaceContacts& contacts = *other.surfaceContacts();
    if (contacts.isStale() || body.surfaceContacts()->isStale()) visit(contacts.surface());
  });
}

void findTangles(Body& body, Body& other, WorkAccount& work) {
  if (body.untangler() != nullptr && other.untangler() != nullptr)
    body.untangler()->checkAgainst(*other.untangler(), work);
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
    if (SurfaceContacts* contacts = withPairs(body))
      contacts->checkForecast(wholeSearch_.has_value());
  });

  bool isStale = false;
  forEachSurface([&](const SurfaceContacts& each) { isStale |= each.isStale(); });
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
  const bool isFirst = !wholeSearch_;
  if (!isFirst && work_.searches.done + *wholeSearch_ > work_.searches.limit) return;
  const int64_t doneBefore = work_.searches.done;
  jobs_.run(work_.searches, [&](Body& body, WorkAccount& work) {
    SurfaceContacts* contacts = withPairs(body);
    if (contacts == nullptr) return;
    bool takesPart = contacts->isStale();
    if (!takesPart) forEachToSearch(body, island_, [&](Surface& /*other*/) { takesPart = true; });
    if (takesPart) contacts->beginSearch(work);
  });
  jobs_.run([&](Body& body) {
    forEachToSearch(body, island_,
                    [&](Surface& other) { body.surfaceContacts()->prepareFor(other); });
  });
  if (isFirst) {
    forEachTwoThatMeet([&](Body& a, Body& b) {
      findTangles(a, b, work_.searches);
      findTangles(b, a, work_.searches);
    });
  }
  jobs_.run(work_.searches, [&](Body& body, WorkAccount& work) { findPairsOf(body, work); });
  bool wasWhole = true;
  forEachSurface([&](const SurfaceContacts& each) { wasWhole &= each.isStale(); });
  if (wasWhole) wholeSearch_ = work_.searches.done - doneBefore;
}

void IslandContacts::findPairsOf(Body& body, WorkAccount& work) const {
  SurfaceContacts* contacts = withPairs(body);
  if (contacts == nullptr) return;
  // Points come first, because they matter most where a list runs out of room.
  for (const SimplexKind kind : {kPoint, kSegment}) {
    forEachToSearch(body, island_, [&](Surface& other) { contacts->search(other, kind, work); });
    if (contacts->self.isOn && contacts->isStale())
      contacts->search(contacts->surface(), kind, work);
  }
}

}  // namespace cg
