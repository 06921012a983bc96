#include "world/step.h"

#include "contact/world/island_contacts.h"

namespace cg {
namespace {

/// An island's bodies take their substeps together, as many as any of them asks for.
Work solveIsland(const Island& island) {
  const auto& [bodies, stitches, rigidBodies] = island;
  int count = stitches.empty() ? 1 : Stitch::kFewestSubsteps;
  for (const Body* body : bodies) count = std::max(count, body->substepCount());
  Work work;
  for (Body* body : bodies) {
    body->beginSubsteps(count);
    work.addBody(body->solvedParticleCount(), count);
  }
  double rigidMass = 0;
  for (const RigidBody* rigid : rigidBodies) rigidMass += rigid->mass();
  IslandStitches seams(bodies, stitches, rigidMass);
  IslandContacts contacts(bodies, work);

  for (Substep substep{0, count}; substep.index < count; ++substep.index) {
    work.beginSubstep(substep);
    seams.beginSubstep();
    for (RigidBody* rigid : rigidBodies) rigid->beginSubstep(substep);
    for (Body* body : bodies) {
      body->predict(substep);
      body->solveConstraints(substep, work.searches);
    }
    seams.solve(substep);
    contacts.solve(substep);
    for (Body* body : bodies) body->endSubstep(substep);
    for (RigidBody* rigid : rigidBodies) rigid->endSubstep(substep);
  }
  for (Stitch* stitch : stitches) stitch->endTick(count);
  return work;
}

/// The bodies that are not calm have begun their tick already, because islands need their bounds.
Work stepIsland(const Island& island, const Environment& environment) {
  const BodyList bodies = island.bodies;
  const auto maySleep = [&](Body* body) {
    return body->isCalm() && body->keepsIsland(bodies.size());
  };
  if (std::ranges::all_of(bodies, maySleep)) {
    for (Body* body : bodies) body->sleepTick();
    for (RigidBody* rigid : island.rigidBodies) rigid->sleepTick();
    return {};
  }
  for (Body* body : bodies) {
    if (body->isCalm()) body->beginTick(environment);
  }
  const Work work = solveIsland(island);
  for (Body* body : bodies) {
    body->endTick();
    body->reportTouches();
    body->updateCalm(environment, bodies.size());
  }
  return work;
}

}  // namespace

CgWork step(BodyList bodies, Joins joins, const Environment& environment, Islands& islands) {
  for (const auto& rigid : joins.rigidBodies) rigid->beginTick();
  for (Body* body : bodies) {
    body->checkInputs(environment);
    if (!body->isCalm()) body->beginTick(environment);
  }
  islands.build(bodies, joins);
  CgWork total{};
  for (int island = 0; island < islands.count(); ++island) {
    const Work work = stepIsland(islands[island], environment);
    total = {total.freeMotion + double(work.freeMotion), total.total + double(work.total())};
  }
  return total;
}

}  // namespace cg
