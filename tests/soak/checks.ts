/**
 * Invariants that must hold whatever has been done. Each check throws if its invariant does not.
 */
import type { Body } from '../../web/sim/body.js';
import { Ghost } from '../../web/sim/ghost.js';
import type { World } from '../../web/sim/index.js';
import { crossings, gridIndices, piercings, surfaceOf, type Triangles } from '../crossings.js';

/**
 * The gap allowed between the rings of two ghosts at rest, in metres at scale 1. Their wind,
 * folds and bobbing differ.
 */
const SHAPE_TOLERANCE = 0.1;
const MAX_WORK = 20;
/** Free memory is counted by taking it in pieces, each with the allocator's own overhead. */
const CHUNK = { bytes: 1016, overhead: 8, spare: 16 };

export function checkValid(body: Body<object>): void {
  const metrics = Object.values(body.metrics()).flat().map(Number);
  const particles = body.particles();
  // The mesh is taken last, because those calls may grow the memory and so empty its views.
  const { positions, normals, uvs, indices, origin } = body.mesh;
  const lists = { positions, normals, uvs, origin, metrics, particles };
  for (const [name, values] of Object.entries(lists)) {
    if (!values.every(Number.isFinite))
      throw new Error(`A ${body.constructor.name}'s ${name} are not finite.`);
  }
  if (indices.some((vertex) => 3 * vertex >= positions.length))
    throw new Error('An index is out of range.');
}

interface CollidingCloth {
  body: Body<object>;
  selfCollision: boolean;
  bodyCollision: boolean;
}

/** A ghost is drawn with a rolled hem, which passes through its own cloth by design. */
export function clothOf(body: Body<object>): Triangles {
  if (!(body instanceof Ghost)) return surfaceOf(body);
  const indices = gridIndices({ rows: body.rings, columns: body.segments, wrap: true });
  return { positions: body.particles(), indices };
}

/** Checks each cloth that meets itself, and each two that meet each other. */
export function checkUncrossed(cloths: CollidingCloth[]): void {
  const surfaces = cloths.map((cloth) => ({ ...cloth, surface: clothOf(cloth.body) }));
  for (const [index, { body, surface, selfCollision, bodyCollision }] of surfaces.entries()) {
    const refuse = (count: number, what: string) => {
      if (count > 0)
        throw new Error(`A ${body.constructor.name} is left with ${count} crossings of ${what}.`);
    };
    if (selfCollision) refuse(piercings(surface), 'itself');
    for (const other of surfaces.slice(0, index)) {
      if (bodyCollision && other.bodyCollision)
        refuse(crossings(surface, other.surface), 'other cloth');
    }
  }
}

/** For each ring, from the head's centre: its centroid's xyz, then its mean radius. */
function outlineOf(ghost: Ghost): number[] {
  const particles = ghost.particles();
  const { position } = ghost.metrics();
  return Array.from({ length: ghost.rings }).flatMap((_, ring) => {
    const points = Array.from({ length: ghost.segments }, (_, segment) => {
      return position.map(
        (centre, axis) => (particles[3 * (ring * ghost.segments + segment) + axis] ?? 0) - centre,
      );
    });
    const mean = (part: (point: number[]) => number | undefined) =>
      points.reduce((sum, point) => sum + (part(point) ?? 0), 0) / points.length;
    return [
      mean(([x]) => x),
      mean(([, y]) => y),
      mean(([, , z]) => z),
      mean(([x = 0, , z = 0]) => Math.hypot(x, z)),
    ];
  });
}

/** Checks that a ghost has the shape of `twin`, which has the same build and was never touched. */
export function checkAtRest(ghost: Ghost, twin: Ghost): void {
  const wanted = outlineOf(twin);
  const gap = Math.max(
    ...outlineOf(ghost).map((value, index) => Math.abs(value - (wanted[index] ?? 0))),
  );
  if (!(gap < SHAPE_TOLERANCE * ghost.scale)) {
    throw new Error(
      `A ${ghost.rings}×${ghost.segments} ghost is ${gap.toFixed(3)} m from its resting shape.`,
    );
  }
}

/** Returns a check that the world, once empty again, has all its memory free. */
export function watchForLeaks({ engine }: World): () => void {
  const heapStart = engine.allocate(CHUNK.bytes);
  engine.exports.cgFree(heapStart);
  return () => {
    const size = engine.buffer.byteLength;
    const count = Math.floor((size - heapStart) / (CHUNK.bytes + CHUNK.overhead)) - CHUNK.spare;
    const chunks = Array.from({ length: count }, () => engine.allocate(CHUNK.bytes));
    for (const chunk of chunks) engine.exports.cgFree(chunk);
    if (engine.buffer.byteLength > size) throw new Error('An empty world has kept some memory.');
  };
}

/** Checks that no tick from now on costs over 20 times its bodies' free motion, in counted work. */
export function watchWork(world: World): void {
  world.on('tick', () => {
    const { freeMotion, total } = world.work();
    if (total > MAX_WORK * freeMotion)
      throw new Error(`A tick has cost ${(total / freeMotion).toFixed(1)} times its free motion.`);
  });
}

/** Checks that a restore undoes whatever ten calls of `play` do. */
export function checkRestore(world: World, play: () => void): void {
  const [snapshot, hash] = [world.snapshot(), world.hash()];
  for (let call = 0; call < 10; call++) play();
  world.restore(snapshot);
  if (world.hash() !== hash) throw new Error('A restore has not brought the state back.');
}
