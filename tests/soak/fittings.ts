/** Makes what joins, blows on and cuts bodies, at random, each with all the actions that it allows. */
import { Body } from '../../web/sim/body.js';
import { Cloth } from '../../web/sim/cloth.js';
import { Ghost } from '../../web/sim/ghost.js';
import { Sheet } from '../../web/sim/sheet.js';
import { breakForce, HOME, randomPoint, type SoakContext, type Subject } from './subjects.js';

const NOTHING: Subject = { actions: [() => {}], dispose() {} };

/** Between any two bodies that there are, or within one. It ends with either. */
function stitch(context: SoakContext): Subject {
  const { world, random } = context;
  const bodies = [...world.engine.bodies.values()].filter((body) => body instanceof Body);
  if (bodies.length === 0) return NOTHING;
  const [a, b] = [random.pick(bodies), random.pick(bodies)];
  // A mesh's first triangle is never degenerate, and its other vertices may be in none.
  const mayBeMesh = (body: Body<unknown>) =>
    body instanceof Ghost ? body.rings === 0 : body instanceof Cloth && !(body instanceof Sheet);
  const particleOf = (body: Body<unknown>) => random.below(mayBeMesh(body) ? 3 : body.pointCount);
  const made = world.addStitch({
    a,
    b,
    pairs: Array.from(
      { length: 1 + random.below(4) },
      () => [particleOf(a), particleOf(b)] as const,
    ),
    length: random.pick([0, 0, random.between(0, 1)]),
    breakForce: breakForce(context),
  });
  made.on('break', () => {});
  return { actions: NOTHING.actions, dispose: () => made.dispose() };
}

function windZone(context: SoakContext): Subject {
  const { world, random } = context;
  const ball = () => ({
    position: randomPoint(context),
    radius: random.pick([0.001, 0.5, 2, 1e6]),
  });
  const velocity = () => random.vector(random.pick([0, 5, 200]));
  const zone = world.addWindZone({ ...ball(), velocity: velocity() });
  const actions = [
    () => zone.moveTo(random.vector(1, HOME)),
    () => zone.tune({ ...ball(), velocity: velocity() }),
    () => world.blast({ ...ball(), speed: random.pick([3, -3, 200]) }),
  ];
  return { actions, dispose: () => zone.dispose() };
}

function blade(context: SoakContext): Subject {
  const { world, random } = context;
  const made = world.addBlade({ handle: random.vector(2, HOME), tip: random.vector(2, HOME) });
  return {
    actions: [() => made.moveTo(random.vector(2, HOME), randomPoint(context))],
    dispose: () => made.dispose(),
  };
}

export const FITTINGS = { stitch, windZone, blade };
