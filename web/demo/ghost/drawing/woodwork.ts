import {
  Box3,
  BufferAttribute,
  type BufferGeometry,
  Color,
  ExtrudeGeometry,
  LatheGeometry,
  MathUtils,
  Matrix4,
  Quaternion,
  type Shape,
  TorusGeometry,
  Vector2,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Vector } from '../../../sim/index.js';
import { BEECH, type Finish } from './palette.js';

export const X: Vector = [1, 0, 0];
export const Y: Vector = [0, 1, 0];
export const Z: Vector = [0, 0, 1];
export const SIDES = [-1, 1] as const;

/** A turned piece's outline, from its foot upwards, in metres. */
export type Profile = readonly (readonly [radius: number, height: number])[];

const BEVEL = 0.022; // m
/** How much of the bare wood shows on a painted bevel. */
const WEAR = 0.4;
/** One piece is up to this much lighter or darker than the next. */
const UNEVENNESS = 0.05;

/** Takes the direction `from` to `to`, and the origin to `at`. */
function placement(at: Vector, from: Vector, to: Vector): Matrix4 {
  const turn = new Quaternion().setFromUnitVectors(
    new Vector3(...from),
    new Vector3(...to).normalize(),
  );
  return new Matrix4().makeRotationFromQuaternion(turn).setPosition(...at);
}

/** Places a cut-out `at` a point, with its face towards `way`. */
export const facing = (way: Vector, at: Vector) => placement(at, Z, way);

/** The outline of a ball, between two latitudes in turns. A whole one runs from -0.25 to 0.25. */
export function arc(radius: number, height: number, from = -0.25, to = 0.25): Profile {
  const steps = Math.ceil((to - from) * (radius > 0.15 ? 48 : 16));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const latitude = 2 * Math.PI * MathUtils.lerp(from, to, step / steps);
    return [radius * Math.cos(latitude), height + radius * Math.sin(latitude)];
  });
}

/** The outline of a cylinder whose rims are rounded by `bevel`. */
export function drum(radius: number, height: number, bevel = BEVEL): Profile {
  const rim = (at: number, from: number): Profile =>
    arc(bevel, at, from, from + 0.25).map(([out, up]) => [radius - bevel + out, up]);
  return [[0, 0], ...rim(bevel, -0.25), ...rim(height - bevel, 0), [0, height]];
}

/** Collects wooden pieces into one geometry, with the colours and the `grain` that wood.glsl reads. */
export class Woodwork {
  /** A box round each piece, which is all that a test for hiding needs. */
  readonly bounds: Box3[] = [];
  readonly #pieces: BufferGeometry[] = [];

  /** A bevelled box, whose grain runs along its longest side. `lean` turns it about z, in radians. */
  board(size: Vector, centre: Vector, finish: Finish, bevel = BEVEL, lean = 0): this {
    const box = new RoundedBoxGeometry(...size, bevel > 0.05 ? 3 : 1, bevel);
    const place = new Matrix4().makeRotationZ(lean).setPosition(...centre);
    const wearOf = ({ x, y, z }: Vector3) => (Math.max(x * x, y * y, z * z) < 0.99 ? WEAR : 0);
    const welded = mergeVertices(box.deleteAttribute('uv'));
    return this.add(welded, place, finish, size.indexOf(Math.max(...size)), wearOf);
  }

  /** A piece from the lathe, which stands on `foot` and runs along `axis`. */
  turned(profile: Profile, foot: Vector, finish: Finish, axis = Y): this {
    const widest = Math.max(...profile.map(([radius]) => radius));
    const segments = Math.round(MathUtils.clamp(10 + 150 * widest, 8, 48));
    const lathe = new LatheGeometry(
      profile.map((point) => new Vector2(...point)),
      segments,
    );
    // A disc is cut from a plank, and a spindle along one.
    const isDisc = profile.every(([, height]) => Math.abs(height) < widest);
    return this.add(lathe, placement(foot, Y, axis), finish, isDisc ? 0 : 1);
  }

  dowel(from: Vector, to: Vector, radius: number, finish: Finish): this {
    const way = new Vector3(...to).sub(new Vector3(...from));
    const outline: Profile = [
      [radius, 0],
      [radius, way.length()],
    ];
    return this.turned(outline, from, finish, way.toArray());
  }

  bead(centre: Vector, radius: number, finish: Finish): this {
    return this.turned(arc(radius, 0), centre, finish);
  }

  ring(centre: Vector, axis: Vector, radius: number, thickness: number, finish: Finish): this {
    const torus = new TorusGeometry(radius, thickness / 2, 8, radius > 0.1 ? 40 : 14);
    return this.add(torus, placement(centre, Z, axis), finish, 0);
  }

  /** A flat shape with a bevelled edge, which lies about its own z = 0 until it is placed. */
  cutOut(shape: Shape, thickness: number, place: Matrix4, finish: Finish): this {
    const bevel = Math.min(thickness / 3, 0.012);
    const depth = thickness - 2 * bevel;
    const solid = new ExtrudeGeometry(shape, {
      ...{ depth, curveSegments: 10, bevelSegments: 2 },
      ...{ bevelThickness: bevel, bevelSize: bevel, bevelOffset: -bevel },
    }).translate(0, 0, -depth / 2);
    const welded = mergeVertices(solid.deleteAttribute('uv'));
    return this.add(welded, place, finish, 0);
  }

  /** Takes any indexed geometry. Its grain runs along its own axis number `along`. */
  add(
    piece: BufferGeometry,
    place: Matrix4,
    finish: Finish,
    along: number,
    wearOf: (normal: Vector3) => number = () => 0,
  ): this {
    const [positions, normals] = [piece.getAttribute('position'), piece.getAttribute('normal')];
    const colours = new BufferAttribute(new Float32Array(3 * positions.count), 3);
    const grain = new BufferAttribute(new Float32Array(4 * positions.count), 4);
    // Each piece comes from its own part of the log.
    const random = (index: number) => MathUtils.seededRandom(7 * this.#pieces.length + index) - 0.5;
    const inLog = [20 * random(1), 0.5 * random(2), 0.5 * random(3)] as const;
    const paint = new Color(finish.colour).multiplyScalar(1 + 2 * UNEVENNESS * random(4));
    const [bare, colour, normal] = [new Color(BEECH.colour), new Color(), new Vector3()];
    for (let vertex = 0; vertex < positions.count; vertex++) {
      const wear = finish.isWorn ? wearOf(normal.fromBufferAttribute(normals, vertex)) : 0;
      colour.lerpColors(paint, bare, wear).toArray(colours.array, 3 * vertex);
      for (const [axis, offset] of inLog.entries())
        grain.setComponent(
          vertex,
          axis,
          offset + positions.getComponent(vertex, (along + axis) % 3),
        );
      grain.setW(vertex, finish.grain);
    }
    piece.deleteAttribute('uv').setAttribute('color', colours).setAttribute('grain', grain);
    piece.applyMatrix4(place);
    this.bounds.push(new Box3().setFromBufferAttribute(positions as BufferAttribute));
    this.#pieces.push(piece);
    return this;
  }

  toGeometry(): BufferGeometry {
    return mergeGeometries(this.#pieces);
  }
}
