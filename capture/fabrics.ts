/** Redraws docs/fabrics.webp from the table of fabrics in docs/fabric.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/lib/shell.js';
import { createWorld, type FabricOptions } from '../web/sim/index.js';
import { openBrowser } from './lib/browser.js';
import { pngFromDataUrl } from './lib/driver.js';
import { saveStill } from './lib/manual-picture.js';
import { contactSheet } from './report/contact-sheet.js';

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
  const { positions, normals, indices, origin } = mesh;
  return {
    positions: [...positions],
    normals: [...normals],
    indices: [...indices],
    origin: [...origin],
  };
}

type Still = Awaited<ReturnType<typeof drape>> & typeof SIZE & { colour: number; top: number };

/** Runs in the page. */
async function render({ positions, normals, indices, origin, width, height, colour, top }: Still) {
  const address = '/three.module.js';
  const three: typeof import('three') = await import(address);
  const geometry = new three.BufferGeometry().setIndex(indices);
  geometry.setAttribute('position', new three.Float32BufferAttribute(positions, 3));
  geometry.setAttribute('normal', new three.Float32BufferAttribute(normals, 3));
  const fabric = { color: colour, roughness: 0.6, side: three.DoubleSide };
  const cloth = new three.Mesh(geometry, new three.MeshStandardMaterial(fabric));
  cloth.position.fromArray(origin);
  const pole = new three.Mesh(
    new three.CylinderGeometry(0.008, 0.008, top).translate(0, top / 2, 0),
    new three.MeshStandardMaterial({ color: 0x33363d }),
  );
  const floor = new three.Mesh(
    new three.PlaneGeometry(9, 9).rotateX(-Math.PI / 2),
    new three.ShadowMaterial({ opacity: 0.2 }),
  );
  const sun = new three.DirectionalLight(0xfff8f0, 2.2);
  sun.position.set(-1.2, 3, 1.2);
  sun.shadow.camera.zoom = 6;
  sun.shadow.radius = 4;
  sun.castShadow = cloth.castShadow = pole.castShadow = floor.receiveShadow = true;
  const sky = new three.HemisphereLight(0xf2f5ff, 0x6c6f7a, 1.3);
  const camera = new three.PerspectiveCamera(18, width / height);
  camera.position.set(0.8, 1.1, 2.3);
  camera.lookAt(0, 0.3, 0);
  const renderer = new three.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.setClearColor(0xb9bcc4);
  renderer.shadowMap.enabled = true;
  renderer.render(new three.Scene().add(cloth, pole, floor, sun, sky), camera);
  return renderer.domElement.toDataURL('image/png');
}

const browser = await openBrowser(false);
const page = await browser.newPage();
await page.route('**/*', (route) => {
  const { pathname } = new URL(route.request().url());
  if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: '' });
  return route.fulfill({ path: join(root, 'node_modules', 'three', 'build', pathname) });
});
await page.goto('http://localhost/');
const tiles = [];
for (const [index, { name, options }] of readFabrics().entries()) {
  const still = {
    ...(await drape(options)),
    ...SIZE,
    colour: COLOURS[index] ?? 0,
    top: BALL.height,
  };
  tiles.push({ label: name, png: pngFromDataUrl(await page.evaluate(render, still)) });
}
const sheet = await contactSheet(browser, tiles, {
  columns: tiles.length,
  size: SIZE,
  maxSide: 300,
});
saveStill('fabrics', sheet);
await browser.close();
