import type { ReactNode } from 'react';
import type { Rope as RopeBody, RopeOptions, RopePinOptions, World } from '../sim/index.js';
import { ROPE_CURVES, ROPE_DEFAULTS } from '../sim/rope-settings.js';
import { BodyMesh } from '../three/index.js';
import { useProvided } from './cloth-world.js';
import { type DrawingProps, isDrawing, primitive, split } from './object-props.js';
import { tuning } from './tuning.js';
import { copyOf, isSame, madeOf, useMade } from './use-made.js';

export interface RopeProps extends RopeOptions, DrawingProps<BodyMesh<RopeBody>> {}

type Pins = readonly RopePinOptions[] | undefined;

const LIVE = {
  ...Object.fromEntries(Object.entries(ROPE_CURVES).map(([name, { value }]) => [name, value])),
  ...ROPE_DEFAULTS,
};

const withoutPlaces = (pins: Pins) =>
  pins?.map((pin) => ({ ...pin, position: Boolean(pin.position) }));

function makeRope(world: World, options: RopeOptions) {
  const rope = world.addRope(options);
  const mesh = new BodyMesh(rope);
  const pins = [...rope.pins];
  const tune = tuning(rope, LIVE);
  const movePins = (now: Pins, before: Pins) => {
    if (!isSame(withoutPlaces(now), withoutPlaces(before))) return false;
    for (const [index, { position }] of now?.entries() ?? [])
      if (position && pins[index]?.alive) pins[index].moveTo(position);
    return true;
  };
  return madeOf(mesh, (name, value, before) =>
    name === 'pins' ? movePins(value as Pins, before as Pins) : tune(name, value, before),
  );
}

/** A rope. A material may be its child. */
export function Rope({ children, ...props }: RopeProps): ReactNode {
  const { world } = useProvided('<Rope>');
  const [drawing, given] = split(props, isDrawing);
  const options = copyOf(given);
  const made = useMade(options, () => makeRope(world, options));
  return made && primitive(made.mesh, drawing, children);
}
