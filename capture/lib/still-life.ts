/** Draws plain meshes on a floor, for those of the manual's pictures that are of no scene. */
import { join } from 'node:path';
import { BufferGeometry } from 'three';
import { root } from '../../scripts/lib/shell.js';
import type { Mesh, Vector } from '../../web/sim/index.js';
import { contactSheet } from '../report/contact-sheet.js';
import { openBrowser } from './browser.js';
import { pngFromDataUrl } from './driver.js';

interface Part {
  positions: number[];
  normals: number[];
  indices?: number[];
  origin: number[];
  colour: number;
}

export interface Still {
  label: string;
  parts: Part[];
  /** Where the camera is, and what it looks at. */
  from: Vector;
  at: Vector;
}

interface Size {
  width: number;
  height: number;
}

/** A copy of a body's mesh, or of a geometry, as it is now. */
export function partOf(shape: Mesh | BufferGeometry, colour: number): Part {
  if (shape instanceof BufferGeometry) {
    const list = (name: string) => [...shape.getAttribute(name).array];
    const indices = shape.index ? [...shape.index.array] : undefined;
    return {
      positions: list('position'),
      normals: list('normal'),
      indices,
      origin: [0, 0, 0],
      colour,
    };
  }
  const { positions, normals, indices, origin } = shape;
  return {
    positions: [...positions],
    normals: [...normals],
    indices: [...indices],
    origin: [...origin],
    colour,
  };
}

/** Runs in the page. */
async function render({ parts, from, at, width, height }: Still & Size) {
  const address = '/three.module.js';
  const three: typeof import('three') = await import(address);
  const meshes = parts.map(({ positions, normals, indices, origin, colour }) => {
    const geometry = new three.BufferGeometry().setIndex(indices ?? null);
    geometry.setAttribute('position', new three.Float32BufferAttribute(positions, 3));
    geometry.setAttribute('normal', new three.Float32BufferAttribute(normals, 3));
    const fabric = { color: colour, roughness: 0.6, side: three.DoubleSide };
    const mesh = new three.Mesh(geometry, new three.MeshStandardMaterial(fabric));
    mesh.position.fromArray(origin);
    mesh.castShadow = true;
    return mesh;
  });
  const floor = new three.Mesh(
    new three.PlaneGeometry(9, 9).rotateX(-Math.PI / 2),
    new three.ShadowMaterial({ opacity: 0.2 }),
  );
  const sun = new three.DirectionalLight(0xfff8f0, 2.2);
  sun.position.set(-1.2, 3, 1.2);
  sun.shadow.camera.zoom = 1.8 / at[1];
  sun.shadow.radius = 4;
  sun.castShadow = floor.receiveShadow = true;
  const sky = new three.HemisphereLight(0xf2f5ff, 0x6c6f7a, 1.3);
  const camera = new three.PerspectiveCamera(18, width / height);
  camera.position.set(...from);
  camera.lookAt(...at);
  const renderer = new three.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.setClearColor(0xb9bcc4);
  renderer.shadowMap.enabled = true;
  renderer.render(new three.Scene().add(...meshes, floor, sun, sky), camera);
  return renderer.domElement.toDataURL('image/png');
}

/** Gives one PNG with the stills side by side, each shrunk to `maxSide` pixels. */
export async function drawStills(
  stills: readonly Still[],
  size: Size,
  maxSide: number,
): Promise<Buffer> {
  const browser = await openBrowser(false);
  const page = await browser.newPage();
  await page.route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: '' });
    return route.fulfill({ path: join(root, 'node_modules', 'three', 'build', pathname) });
  });
  await page.goto('http://localhost/');
  const tiles = [];
  for (const still of stills) {
    tiles.push({
      label: still.label,
      png: pngFromDataUrl(await page.evaluate(render, { ...still, ...size })),
    });
  }
  const sheet = await contactSheet(browser, tiles, { columns: tiles.length, size, maxSide });
  await browser.close();
  return sheet;
}
