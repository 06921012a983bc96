#include "world/step.h"

#include "contact/world/island_contacts.h"

namespace cg {
namespace {

/// Bodies that may touch take their substeps together, as many as any of them asks for.
Work solveIsland(BodyList island) {
  int count = 1;
  for (const Body* body : island) count = std::max(count, body->substepCount());
  Work work;
  for (Body* body : island) {
    body->beginSubsteps(count);
    work.addBody(body->solvedParticleCount(), count);
  }
  IslandContacts contacts(island, work);
  for (Substep substep{0, count}; substep.index < count; ++substep.index) {
    work.beginSubstep(substep);
    for (Body* body : island) {
      body->predict(substep);
      body->solveConstraints(substep, work.searches);
    }
    contacts.solve(substep);
    for (Body* body : island) body->endSubstep(substep);
  }
  return work;
}

/// The bodies that are not calm have begun their tick already, because islands need their bounds.
Work stepIsland(BodyList island, const Environment& environment) {
  const auto maySleep = [&](Body* body) {
    return body->isCalm() && body->keepsIsland(island.size());
  };
  if (std::ranges::all_of(island, maySleep)) {
    for (Body* body : island) body->sleepTick();
    return {};
  }
  for (Body* body : island) {
    if (body->isCalm()) body->beginTick(environment);
  }
  const Work work = solveIsland(island);
  for (Body* body : island) {
    body->endTick();
    body->updateCalm(environment, island.size());
  }
  return work;
}

}  // namespace

CgWork step(BodyList bodies, const Environment& environment, Islands& islands) {
  for (Body* body : bodies) {
    body->checkInputs(environment);
    if (!body->isCalm()) body->beginTick(environment);
  }
  islands.build(bodies);
  CgWork total{};
  for (int island = 0; island < islands.count(); ++island) {
    const Work work = stepIsland(islands[island], environment);
    total = {total.freeMotion + double(work.freeMotion), total.total + double(work.total())};
  }
  return total;
}

}  // namespace cg
