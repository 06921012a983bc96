#include "world/step.h"

#include "contact/world/island_contacts.h"

namespace cg {
namespace {

/// Whether each body can go through a stage while the others do. It cannot if they all push one
/// rigid body, or all tell one ghost that they have touched its head.
bool hasIndependentBodies(const Island& island) {
  return island.rigidBodies.empty() && std::ranges::none_of(island.bodies, [](Body* body) {
           return body->solidPart() != nullptr && body->touches().isOn();
         });
}

Work shareOutWork(BodyList bodies, int substeps) {
  const auto freeMotionOf = [&](const Body* body) {
    return Work::freeMotionOf(body->solvedParticleCount(), substeps);
  };
  Work work;
  for (const Body* body : bodies) work.freeMotion += freeMotionOf(body);
  for (Body* body : bodies) body->workShare = double(freeMotionOf(body)) / double(work.freeMotion);
  return work;
}

/// An island's bodies take their substeps together, as many as any of them asks for.
void solveIsland(Island& island, const Environment& environment, Jobs jobs) {
  const BodyList bodies = island.bodies;
  const BodyJobs each(bodies, hasIndependentBodies(island) ? jobs : Jobs());
  int count = island.stitches.empty() ? 1 : Stitch::kFewestSubsteps;
  for (const Body* body : bodies) count = std::max(count, body->substepCount());
  each.run([&](Body& body) { body.beginSubsteps(count); });
  Work work = shareOutWork(bodies, count);
  double rigidMass = 0;
  for (const RigidBody* rigid : island.rigidBodies) rigidMass += rigid->mass();
  IslandStitches seams(bodies, island.stitches, rigidMass);
  IslandContacts contacts(each, work);

  for (Substep substep{0, count}; substep.index < count; ++substep.index) {
    work.beginSubstep(substep);
    seams.beginSubstep();
    for (RigidBody* rigid : island.rigidBodies) rigid->beginSubstep(substep);
    each.run(work.searches, [&](Body& body, WorkAccount& searches) {
      body.predict(substep);
      body.solveConstraints(substep, searches);
    });
    seams.solve(substep);
    contacts.solve(substep);
    each.run([&](Body& body) {
      body.endContacts();
      body.endSubstep(substep);
    });
    for (RigidBody* rigid : island.rigidBodies) rigid->endSubstep(substep);
  }
  for (Stitch* stitch : island.stitches) stitch->endTick(count);
  each.run([&](Body& body) {
    body.endTick();
    body.reportTouches();
    body.updateCalm(environment, bodies.size());
  });
  island.work = {double(work.freeMotion), double(work.total())};
}

/// The bodies that are not calm have begun their tick already, because islands need their bounds.
void wakeOrSleep(Island& island, const Environment& environment) {
  island.isAsleep = std::ranges::all_of(island.bodies, [&](Body* body) {
    return body->isCalm() && body->keepsIsland(island.bodies.size());
  });
  for (Body* body : island.bodies) {
    if (body->isCalm()) island.isAsleep ? body->sleepTick() : body->beginTick(environment);
  }
}

}  // namespace

CgWork step(BodyList bodies, Joins joins, const Environment& environment, Islands& islands,
            Jobs jobs) {
  for (const auto& rigid : joins.rigidBodies) rigid->beginTick();
  // As they begin, ghosts push rigid bodies and ropes tie themselves to them.
  BodyJobs(bodies, joins.rigidBodies.empty() ? jobs : Jobs()).run([&](Body& body) {
    body.checkInputs(environment);
    if (!body.isCalm()) body.beginTick(environment);
  });
  const std::span<Island> all = islands.build(bodies, joins);
  for (Island& island : all) wakeOrSleep(island, environment);
  islands.findCoupled();

  jobs.run(all.size(), [&](int index) {
    Island& island = all[index];
    if (!island.isAsleep && !island.isCoupled) solveIsland(island, environment, jobs);
  });
  CgWork total{};
  for (Island& island : all) {
    if (island.isAsleep) {
      for (RigidBody* rigid : island.rigidBodies) rigid->sleepTick();
    } else if (island.isCoupled) {
      solveIsland(island, environment, jobs);
    }
    total = {total.freeMotion + island.work.freeMotion, total.total + island.work.total};
  }
  return total;
}

}  // namespace cg
