import { useFrame, useThree } from '@react-three/fiber';
import {
  createContext,
  createElement,
  type ReactNode,
  useContext,
  useEffect,
  useRef,
  useState,
} from 'react';
import { checkBoolean } from '../sim/check.js';
import { STANDARD_GRAVITY } from '../sim/engine.js';
import { createWorld, type World, type WorldOptions } from '../sim/index.js';
import { GhostMesh } from '../three/index.js';
import { Pacer } from '../viewer/pacer.js';
import { retire } from './retire.js';
import { copyOf, useUnmount } from './use-made.js';

export interface ClothWorldProps extends WorldOptions {
  /** Stops it from stepping itself. */
  paused?: boolean;
  children?: ReactNode;
}

/** @internal */
export interface Provided {
  world: World;
  /** The one for this renderer. */
  GhostMesh: typeof GhostMesh;
  /** Puts the world's step after every `useFrame` that there is now, since those move what cloth follows. */
  stepLast(): void;
}

const Context = createContext<Provided | undefined>(undefined);

/** @internal */
export function useProvided(user: string): Provided {
  const provided = useContext(Context);
  if (!provided) throw new Error(`${user} must be inside a <ClothWorld>.`);
  return provided;
}

/** The world of the nearest `ClothWorld`. */
export function useWorld(): World {
  return useProvided('useWorld()').world;
}

function Stepper({ world }: { world: World }): null {
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => invalidate(), [invalidate]);
  const [pacer] = useState(() => new Pacer());
  useFrame(({ frameloop }, delta) => {
    const seconds = Math.max(0, delta);
    // With no loop the program chooses each frame's time, as for a film.
    if (frameloop === 'never') world.advance(seconds);
    else pacer.run(seconds, (simulated) => world.advance(simulated));
    invalidate();
  });
  return null;
}

const GRAVITY = [0, -STANDARD_GRAVITY, 0] as const;
const STILL_AIR = [0, 0, 0] as const;

function Provider({ paused = false, children, ...options }: ClothWorldProps): ReactNode {
  const isWebGPU = useThree(({ gl }) => 'isWebGPURenderer' in gl);
  const [provided, setProvided] = useState<Provided>();
  const [order, setOrder] = useState(0);
  const life = useRef<{ hasBegun?: true; hasEnded?: true; world?: World }>({}).current;

  useEffect(() => {
    const start = async () => {
      const drawing = isWebGPU ? await import('../webgpu/index.js') : { GhostMesh };
      const world = await createWorld(options);
      if (life.hasEnded) return world.dispose();
      life.world = world;
      setProvided({
        world,
        GhostMesh: drawing.GhostMesh,
        stepLast: () => setOrder((each) => each + 1),
      });
    };
    if (life.hasBegun) return;
    life.hasBegun = true;
    // An error that is thrown in a render reaches the nearest error boundary.
    start().catch((error) =>
      setProvided(() => {
        throw error;
      }),
    );
  });
  useUnmount(() => {
    life.hasEnded = true;
    life.world?.dispose();
    if (life.world) retire(life.world);
  });

  const { gravity = GRAVITY, wind = STILL_AIR } = options;
  const world = provided?.world;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a list in JSX is new in each render.
  useEffect(() => world?.setGravity(gravity), [world, String(gravity)]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: likewise.
  useEffect(() => world?.setWind(wind), [world, String(wind)]);

  if (!world) return null;
  const stepper = !checkBoolean('paused', paused) && createElement(Stepper, { world, key: order });
  return createElement(Context, { value: provided }, children, stepper);
}

/** Makes a world, steps it in every frame, and disposes of it. Its children appear once it is ready. */
export function ClothWorld({ children, ...props }: ClothWorldProps): ReactNode {
  return createElement(
    Provider,
    { ...copyOf(props), key: `${props.seed} ${props.floor} ${props.workers}` },
    children,
  );
}
