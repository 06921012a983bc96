import { InstancedMesh, MeshDepthMaterial, Object3D, Vector3 } from 'three';
import { BodyMesh, GhostMesh } from '../../../three/index.js';
import { RopeMaterial } from '../../shared/view/rope-material.js';
import { type Ambience, Lamp } from '../drawing/ambience.js';
import { buildDoorway, buildMast, buildStairs } from '../drawing/buildings.js';
import type { Part } from '../drawing/fader.js';
import { buildFanStand, buildRotor } from '../drawing/fan-parts.js';
import { buildChair, buildTable } from '../drawing/furniture.js';
import { GhostDress } from '../drawing/ghost-dress.js';
import { createHalos } from '../drawing/halos.js';
import { buildPeg, buildPoles, buildWashingLine } from '../drawing/lines.js';
import { createMats } from '../drawing/mats.js';
import { CORD } from '../drawing/palette.js';
import { Pennants } from '../drawing/pennants.js';
import { createSheetMaterial } from '../drawing/sheet-material.js';
import { buildToys } from '../drawing/toys.js';
import { CURTAIN_PRINT, FRIEND_PRINT, SLEEPER_LOOKS } from '../drawing/wardrobe.js';
import { createWoodMaterial } from '../drawing/wood-material.js';
import { SIDES } from '../drawing/woodwork.js';
import { Stage } from '../stage.js';
import { BUNTING, DOOR, SOLIDS } from './layout.js';
import type { Playground } from './playground.js';
import type { Sleeper } from './sleeper.js';

/** A half of the curtain with its pleats spread out, in metres. */
const CURTAIN_SIZE = [0.65 * DOOR.width, DOOR.height - 0.3] as const;
/** A peg that holds leans up to this much along its line, and an empty one is left tipped over it, in radians. */
const PEG = { lean: 0.14, swing: 0.5 };
/** Instances that shared the usual one would make three.js compile it anew for whatever came next. */
const PEG_DEPTH = new MeshDepthMaterial();

/** Draws the playground's props, its cloth and its other ghosts. */
export class PlaygroundStage extends Stage {
  readonly #playground: Playground;
  readonly #lamps = new Map<Sleeper, Lamp>();
  readonly #rotor: Part;
  readonly #pegs: InstancedMesh;
  readonly #pennants: Pennants;
  #pegsShown = '';

  constructor(playground: Playground, ambience: Ambience) {
    const toys = buildToys([...SOLIDS.ball, ...SOLIDS.block, ...SOLIDS.bar]);
    const furniture = [buildTable(), ...SIDES.map(buildChair)];
    super(
      [buildDoorway(), buildStairs(), buildMast(), ...buildPoles(), ...furniture, ...toys],
      ambience,
    );
    const { curtains, sleepers, fan, friend, bunting } = playground;
    this.#playground = playground;

    this.adopt(createMats(ambience), { hasShadows: false });
    this.adopt(createHalos(ambience), { hasShadows: false });
    this.#rotor = this.addWood(buildRotor());
    this.#rotor.position.set(...fan.hub);
    this.addProp(buildFanStand(), this.#rotor);
    this.addWood(buildWashingLine());
    const pegCount = sleepers.flatMap(({ pegs }) => pegs).length;
    this.#pegs = this.adopt(
      new InstancedMesh(buildPeg().toGeometry(), createWoodMaterial(ambience), pegCount),
    );
    this.#pegs.customDepthMaterial = PEG_DEPTH;

    const { rope } = bunting;
    const cord = this.adopt(new BodyMesh(rope, new RopeMaterial(CORD.colour)));
    cord.material.length = 2 * (BUNTING.to - BUNTING.from); // it is thin, and so twice as tightly laid
    const pegged = sleepers
      .filter(({ name }) => name === 'flag')
      .flatMap(({ pegs }) => pegs.map(({ at }) => rope.nearest(at).index));
    this.#pennants = this.adopt(
      new Pennants(rope, [Math.min(...pegged), Math.max(...pegged)], ambience),
    );

    const voile = () => createSheetMaterial(CURTAIN_PRINT, CURTAIN_SIZE, ambience);
    this.addCloth(...curtains.map((curtain) => new BodyMesh(curtain, voile())));
    for (const sleeper of sleepers) {
      const { name, cloth, size } = sleeper;
      const lamp = new Lamp();
      const material = createSheetMaterial(SLEEPER_LOOKS[name].print, [size, size], ambience, lamp);
      this.addCloth(new BodyMesh(cloth, material));
      this.#lamps.set(sleeper, lamp);
    }

    const lamp = new Lamp();
    lamp.ghost = this.adopt(new GhostMesh(friend.ghost, { eyes: { size: 1.25, spacing: 1.1 } }));
    new GhostDress(lamp.ghost, lamp).print = FRIEND_PRINT;
    this.cloths.push(lamp.ghost);
    this.lamps.push(lamp, ...this.#lamps.values());
  }

  override update(): void {
    const { fan, dusk } = this.#playground;
    this.dusk = dusk;
    this.#rotor.rotation.x = 2 * Math.PI * fan.angle;
    this.#pennants.update();
    this.#placePegs();
    this.#addWoken();
  }

  /** A woken cloth stops fading at once, whether or not a picture has been drawn since. */
  override reveal(points: readonly Vector3[], towardsCamera: Vector3, seconds: number): void {
    this.#addWoken();
    super.reveal(points, towardsCamera, seconds);
  }

  #addWoken(): void {
    for (const [{ name, ghost }, lamp] of this.#lamps) {
      if (!ghost || lamp.ghost) continue;
      lamp.ghost = this.adopt(new GhostMesh(ghost, { eyes: SLEEPER_LOOKS[name].eyes }));
      this.cloths.push(lamp.ghost);
    }
  }

  #placePegs(): void {
    const state = JSON.stringify(
      this.#playground.sleepers.map(({ pegs }) => pegs.map(({ at, holds }) => [at, holds])),
    );
    if (state === this.#pegsShown) return;
    this.#pegsShown = state;
    const peg = new Object3D();
    let index = 0;
    for (const { pegs } of this.#playground.sleepers) {
      const [first, last] = [pegs[0], pegs.at(-1)];
      if (!first || !last) continue;
      const line = new Vector3(...last.at).sub(new Vector3(...first.at));
      for (const { at, holds } of pegs) {
        const lean = PEG.lean * Math.sin(2.4 * index + 1);
        // A peg on the floor lies on its side.
        const swing = at[1] < 0.15 ? Math.PI / 2 : holds ? 0 : PEG.swing;
        peg.position.set(...at);
        peg.rotation.set(lean, Math.atan2(line.x, line.z), swing, 'YZX');
        peg.updateMatrix();
        this.#pegs.setMatrixAt(index++, peg.matrix);
      }
    }
    this.#pegs.instanceMatrix.needsUpdate = true;
    this.#pegs.computeBoundingSphere();
  }
}
