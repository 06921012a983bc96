import type { RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import {
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  CylinderGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  Sphere,
  SphereGeometry,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { poseOf } from '../../rapier/motion.js';
import type { Rope, Sheet, Vector } from '../../sim/index.js';
import { BodyMesh } from '../../three/body-mesh.js';
import { FramedView } from '../shared/view/framed-view.js';
import { cornersOf, type Framing } from '../shared/view/framing-camera.js';
import { RopeMaterial } from '../shared/view/rope-material.js';
import { BOLLARD, PLANK, TOWER } from './bridge.js';
import { CUBE } from './cubes.js';
import { editPointsOf } from './edit-points.js';
import { HAMMOCK_POST } from './hammock.js';
import { hammockMaterial } from './hammock-material.js';
import { POLE, polesFor } from './poles.js';
import { POST, type RopeScene } from './rope-scene.js';
import { ShapeEditor } from './shape-editor.js';

/** The bridge with room for cubes above it, and the whirling rope's circle. */
const ALWAYS_SHOWN = [
  ...cornersOf([-3.9, 0, -0.7], [3.9, 2.1, 0.7]),
  ...cornersOf([0, 3, 0], [0, 3, 0]),
  ...cornersOf([POST.x - 0.9, 0.4, POST.z - 0.9], [POST.x + 0.9, 0.4, POST.z + 0.9]),
];
const FROM = { wide: [0.3, 0.42, 1], tall: [1, 0.95, 0.75], editing: [-0.2, 0.2, 1] } as const;
/** While the rope is edited, this many metres show round each of its knobs. */
const EDITING_ROOM = 0.3;
const SHADED = new Sphere(new Vector3(0.25, 1.05, 1.1), 6.5);
const ROPE_COLOURS = [
  0xe6c98f,
  0xe6c98f,
  0xe2503c,
  0x2f8fbf,
  ...HAMMOCK_POST.tops.map(() => 0xe6c98f),
];
const CUBE_COLOURS = [0xf0b43c, 0xe2664c, 0x4aa3a0, 0xf1ede4, 0x5d7fc4];
const ONE = new Vector3(1, 1, 1);

function solid<Kind extends Mesh>(mesh: Kind): Kind {
  return Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
}

const matt = (color = 0xffffff) => new MeshStandardMaterial({ color, roughness: 0.75 });

function towers(): BufferGeometry {
  return mergeGeometries(
    [-1, 1].map((end) =>
      new RoundedBoxGeometry(...TOWER.size, 3, 0.04).translate(end * TOWER.x, TOWER.size[1] / 2, 0),
    ),
  );
}

/** The bridge's bollards and the hammock's posts. */
function posts(): BufferGeometry {
  const under = ([x, y, z]: Vector, length: number, radius: number) =>
    new CapsuleGeometry(radius, length, 4, 14).translate(x, y - length / 2, z);
  return mergeGeometries([
    ...BOLLARD.tops.map((top) => under(top, BOLLARD.length, BOLLARD.radius)),
    ...HAMMOCK_POST.tops.map((top) => under(top, top[1], HAMMOCK_POST.radius)),
  ]);
}

/** The turning post, with its foot at the origin and its arm along +x. */
function post(): BufferGeometry {
  return mergeGeometries([
    new CapsuleGeometry(POST.radius, POST.height, 4, 16).translate(0, POST.height / 2, 0),
    new CylinderGeometry(0.2, 0.24, 0.07, 24).translate(0, 0.035, 0),
    new CapsuleGeometry(POST.armRadius, POST.arm, 4, 12)
      .rotateZ(Math.PI / 2)
      .translate(POST.arm / 2, POST.height, 0),
    new SphereGeometry(0.06, 16, 10).translate(POST.arm, POST.height, 0),
  ]);
}

/** The arm from a rope's end, at the origin, to its pole along +x. */
function poleArm(): BufferGeometry {
  return mergeGeometries([
    new CylinderGeometry(POLE.armRadius, POLE.armRadius, POLE.arm, 10)
      .rotateZ(Math.PI / 2)
      .translate(POLE.arm / 2, 0, 0),
    new SphereGeometry(0.05, 16, 10),
  ]);
}

export class RopeView extends FramedView<RopeScene> {
  /** Shows the control points of the rope that can be edited, for dragging. */
  editing = false;
  instance: RopeScene;
  #ropes: BodyMesh<Rope, RopeMaterial>[] = [];
  #hammock: BodyMesh<Sheet> | undefined;
  readonly #canvas = hammockMaterial();
  readonly #planks = solid(
    new InstancedMesh(new RoundedBoxGeometry(...PLANK.size, 1, 0.01), matt(), PLANK.count),
  );
  readonly #cubes = solid(
    new InstancedMesh(
      new RoundedBoxGeometry(CUBE.side, CUBE.side, CUBE.side, 2, 0.025),
      matt(),
      CUBE.count,
    ),
  );
  readonly #post: Mesh;
  /** Two poles of unit height, scaled to reach the ends of the editable rope. */
  readonly #poles: InstancedMesh;
  readonly #arms: InstancedMesh;
  readonly #editor = new ShapeEditor();
  readonly #materials = ROPE_COLOURS.map((colour) => new RopeMaterial(colour));

  constructor(canvas: HTMLCanvasElement, instance: RopeScene) {
    super(canvas, SHADED);
    this.instance = instance;
    const iron = matt(0x44464f);
    this.#post = solid(new Mesh(post(), iron));
    this.#post.position.set(POST.x, 0, POST.z);
    this.#poles = solid(
      new InstancedMesh(
        new CylinderGeometry(POLE.radius, POLE.radius, 1, 14).translate(0, 0.5, 0),
        iron,
        2,
      ),
    );
    this.#arms = solid(new InstancedMesh(poleArm(), iron, 2));
    for (let plank = 0; plank < PLANK.count; plank++) {
      this.#planks.setColorAt(
        plank,
        new Color(0xa9713f).offsetHSL(0, 0, 0.012 * ((plank * 7) % 5) - 0.03),
      );
    }
    for (let cube = 0; cube < CUBE.count; cube++) {
      this.#cubes.setColorAt(cube, new Color(CUBE_COLOURS[cube % CUBE_COLOURS.length]));
    }
    this.scene.add(solid(new Mesh(towers(), matt(0xb4b7c0))), solid(new Mesh(posts(), iron)));
    this.scene.add(this.#planks, this.#cubes, this.#post, this.#poles, this.#arms, this.#editor);
    this.show(instance);
  }

  show(instance: RopeScene): void {
    for (const mesh of this.#ropes) mesh.dispose();
    this.instance = instance;
    this.#ropes = instance.ropes.map((rope, index) =>
      solid(new BodyMesh(rope, this.#materials[index])),
    );
    this.#hammock?.dispose();
    this.#hammock = solid(new BodyMesh(instance.hammock, this.#canvas));
    this.scene.add(...this.#ropes, this.#hammock);
    this.reframe();
  }

  protected framing(aspect: number): Framing {
    const { shape } = this.instance;
    if (this.editing) {
      const points = editPointsOf(shape).flatMap(({ place }) =>
        cornersOf(
          place.subScalar(EDITING_ROOM).toArray(),
          place.addScalar(2 * EDITING_ROOM).toArray(),
        ),
      );
      return { points, from: FROM.editing };
    }
    const poles = polesFor(shape).flatMap(({ top }) => [top, [top[0], 0, top[2]] as const]);
    return { points: [...ALWAYS_SHOWN, ...poles], from: aspect < 0.8 ? FROM.tall : FROM.wide };
  }

  protected dye(colour: Color): void {
    for (const material of [...this.#materials, this.#canvas]) material.color.copy(colour);
  }

  protected update(): void {
    const { instance } = this;
    for (const { body, material } of this.#ropes) {
      const { restLength, links, brokenLinks } = body.metrics();
      material.length = (restLength * links) / Math.max(1, links - brokenLinks);
    }
    this.#place(this.#planks, instance.planks);
    this.#place(this.#cubes, instance.cubes.bodies);
    this.#post.rotation.y = instance.shownAngle;
    for (const [pole, { end, top }] of polesFor(instance.shape).entries()) {
      const [x, y, z] = top;
      const yaw = Math.atan2(end[2] - z, x - end[0]);
      this.#poles.setMatrixAt(pole, new Matrix4().makeScale(1, y, 1).setPosition(x, 0, z));
      this.#arms.setMatrixAt(pole, new Matrix4().makeRotationY(yaw).setPosition(...end));
    }
    this.#poles.instanceMatrix.needsUpdate = this.#arms.instanceMatrix.needsUpdate = true;
    this.#editor.visible = this.editing;
    if (this.editing) this.#editor.show(instance.shape);
  }

  /** Places instances on their rigid bodies, interpolated between ticks as the ropes are. */
  #place(instances: InstancedMesh, bodies: readonly RigidBody[]): void {
    const { before, blend } = this.instance;
    const matrix = new Matrix4();
    const turnOf = ({ x, y, z, w }: { x: number; y: number; z: number; w: number }) =>
      new Quaternion(x, y, z, w);
    for (const [index, body] of bodies.entries()) {
      const now = poseOf(body);
      const { position, rotation } = before.get(body) ?? now;
      matrix.compose(
        new Vector3().copy(position).lerp(now.position, blend),
        turnOf(rotation).slerp(turnOf(now.rotation), blend),
        ONE,
      );
      instances.setMatrixAt(index, body.isEnabled() ? matrix : matrix.makeScale(0, 0, 0));
    }
    instances.instanceMatrix.needsUpdate = true;
  }
}
