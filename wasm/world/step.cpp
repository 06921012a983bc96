#include "world/step.h"

#include "contact/world/body_contacts.h"

namespace cg {
namespace {

/// Of the substeps that the island's bodies take next, the one that ends first.
Substep earliestSubstep(BodyList island) {
  Substep earliest = island.front()->substep();
  for (const Body* body : island) {
    if (body->substep().endsBefore(earliest)) earliest = body->substep();
  }
  return earliest;
}

/// Each body keeps its own count of substeps, because that is part of its material. A body begins
/// its next substep as soon as its last has ended, so whenever one ends, all have got that far.
void solveIsland(BodyList island) {
  BodyContacts contacts(island);
  const auto beginSubstep = [](Body& body) {
    if (body.substep().index == body.substep().count) return;
    body.predict(body.substep());
    body.solveConstraints(body.substep());
    body.solveContacts(body.substep());
  };
  for (Body* body : island) beginSubstep(*body);
  for (Substep now = earliestSubstep(island); now.index < now.count;
       now = earliestSubstep(island)) {
    contacts.solve(now);
    for (Body* body : island) {
      if (now.endsBefore(body->substep())) continue;
      body->solveAfterBodyContacts(body->substep());
      body->endSubstep();
      beginSubstep(*body);
    }
  }
  contacts.endTick();
}

/// The bodies that are not calm have begun their tick already, because islands need their bounds.
void stepIsland(BodyList island, const Environment& environment) {
  const auto maySleep = [&](Body* body) {
    return body->isCalm() && body->keepsIsland(island.size());
  };
  if (std::ranges::all_of(island, maySleep)) {
    for (Body* body : island) body->sleepTick();
    return;
  }
  for (Body* body : island) {
    if (body->isCalm()) body->beginTick(environment);
  }
  solveIsland(island);
  for (Body* body : island) {
    body->endTick();
    body->updateCalm(environment, island.size());
  }
}

}  // namespace

void step(BodyList bodies, const Environment& environment, Islands& islands) {
  for (Body* body : bodies) {
    body->checkInputs(environment);
    if (!body->isCalm()) body->beginTick(environment);
  }
  islands.build(bodies);
  for (int island = 0; island < islands.count(); ++island) stepIsland(islands[island], environment);
}

}  // namespace cg
