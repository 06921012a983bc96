/** Redraws docs/fabrics.webp from the table of fabrics in docs/fabric.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CylinderGeometry } from 'three';
import { root } from '../scripts/lib/shell.js';
import { createWorld, type FabricOptions } from '../web/sim/index.js';
import { saveStill } from './lib/manual-picture.js';
import { drawStills, partOf, type Still } from './lib/still-life.js';

const SIZE = { width: 600, height: 600 };
const CLOTH = { particles: 56, side: 0.7 };
const BALL = { radius: 0.09, height: 0.52 };
const COLOURS = [0xc2385a, 0xf1ece0, 0x3c5f8f, 0x7a4a2a];

function readFabrics(): { name: string; options: FabricOptions }[] {
  const manual = readFileSync(join(root, 'docs', 'fabric.md'), 'utf8');
  const rows = manual.matchAll(/^\| (\w+) \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|$/gm);
  return [...rows].map(([, name = '', length, density, friction]) => ({
    name,
    options: {
      bendingLength: Number(length),
      density: Number(density),
      friction: Number(friction),
    },
  }));
}

/** Lays a square of the fabric on the ball, and lets it settle. */
async function drape(options: FabricOptions) {
  const { particles, side } = CLOTH;
  const world = await createWorld();
  world.addCollider({
    shape: 'sphere',
    radius: BALL.radius,
    position: [0, BALL.height, 0],
    friction: 2,
  });
  const { mesh } = world.addSheet({
    ...{
      columns: particles,
      rows: particles,
      width: side,
      height: side,
      orientation: 'horizontal',
    },
    position: [-side / 2, BALL.height + BALL.radius + 0.01, -side / 2],
    ...{ damping: 3, ...options },
  });
  world.step(300);
  return mesh;
}

const pole = new CylinderGeometry(0.008, 0.008, BALL.height).translate(0, BALL.height / 2, 0);
const stills: Still[] = [];
for (const [index, { name, options }] of readFabrics().entries()) {
  const parts = [partOf(await drape(options), COLOURS[index] ?? 0), partOf(pole, 0x33363d)];
  stills.push({ label: name, parts, from: [0.8, 1.1, 2.3], at: [0, 0.3, 0] });
}
saveStill('fabrics', await drawStills(stills, SIZE, 300));
