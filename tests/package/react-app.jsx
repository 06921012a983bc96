// Runs in the browser, in StrictMode: scenes that a test shows with any props.
import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { Cloth, ClothWorld, Ghost, Rope, Solid, useWorld } from 'cloth-ghost/react';
import { Component, StrictMode, Suspense, use, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Vector3 } from 'three';
import { Garden } from './garden.jsx';
import { Hero } from './hero.jsx';
import { Mascot } from './mascot.jsx';

/** What the test reads: `world`, `three`, `error`, and each component's ref by its name. */
const seen = { worlds: new Set() };
const refs = Object.fromEntries(
  ['ghost', 'cloth', 'rope', 'solid'].map((name) => [
    name,
    (object) => {
      seen[name] = object;
    },
  ]),
);

function Probe() {
  seen.world = useWorld();
  seen.worlds.add(seen.world);
  return null;
}

class Boundary extends Component {
  state = { hasFailed: false };
  static getDerivedStateFromError(error) {
    seen.error = error.message;
    return { hasFailed: true };
  }
  render() {
    return this.state.hasFailed ? null : this.props.children;
  }
}

const loads = {};
/** Suspends until the test calls `finish` with its name. */
function Loading({ name, children }) {
  loads[name] ??= Promise.withResolvers();
  use(loads[name].promise);
  return children;
}

function Box({ size = 1 }) {
  return (
    <mesh>
      <boxGeometry args={[size, size, size]} />
    </mesh>
  );
}

/** Its `useFrame` comes after the world's, as a character's does once its model has loaded. */
function Mover() {
  const group = useRef();
  useFrame(() => {
    group.current.position.x += 0.01;
    seen.moved = group.current.position.x;
  });
  return (
    <group ref={group}>
      <Solid shape="sphere" radius={0.2} />
    </group>
  );
}

function Parts({ world, ghost, cloth, rope, solid, loading, moves, columns = 8, isBasic }) {
  return (
    <ClothWorld {...world}>
      <Probe />
      {ghost && (
        <Ghost ref={refs.ghost} rings={16} segments={32} {...ghost}>
          <pointLight name="lamp" />
        </Ghost>
      )}
      {cloth && (
        <Cloth ref={refs.cloth} pins={({ y }) => y > 0.49} {...cloth}>
          <planeGeometry args={[1, 1, columns - 1, 7]} />
          {isBasic ? <meshBasicMaterial /> : <meshStandardMaterial />}
        </Cloth>
      )}
      {rope && <Rope ref={refs.rope} {...rope} />}
      {solid && (
        <Solid ref={refs.solid} position={solid.position}>
          <Suspense>
            <Loading name="box">
              <Box size={solid.size} />
            </Loading>
          </Suspense>
        </Solid>
      )}
      {moves && <Mover />}
      {loading && <Loading name={loading} />}
    </ClothWorld>
  );
}

/** What people do by habit: orders in effects and in every frame, dashed props, a Vector3, and scaled groups. */
function Habits({ scale }) {
  const [world, [ghost, setGhost]] = [useWorld(), useState(null)];
  useEffect(() => {
    seen.ghost = ghost;
    ghost?.body.express('happy');
    return () => ghost?.body.express(null);
  }, [ghost]);
  useEffect(() => () => world.setWind([0, 0, 0]), [world]);
  useFrame(() => ghost?.body.position);
  return (
    <>
      <Ghost
        ref={setGhost}
        rings={16}
        segments={32}
        scale={scale}
        position={new Vector3(5, 0, 0)}
      />
      <group scale={scale}>
        <Solid shape="sphere" radius={0.5} />
        <Solid position-x={-4}>
          <Box />
        </Solid>
      </group>
      {[0, -4 * scale].map((x) => (
        <Cloth
          key={x + scale}
          name="sheet"
          position-x={x}
          position-y={1.3}
          rotation-x={-Math.PI / 2}
        >
          <planeGeometry args={[0.4, 0.4, 6, 6]} />
        </Cloth>
      ))}
    </>
  );
}

const inWorld = (Scene) => (props) => (
  <ClothWorld>
    <Probe />
    <Scene {...props} />
  </ClothWorld>
);

function Stage({ children }) {
  seen.three = useThree();
  return (
    <Boundary>
      <hemisphereLight args={['white', 'grey', 3]} />
      <Suspense>{children}</Suspense>
    </Boundary>
  );
}

async function webGPU(options) {
  const { WebGPURenderer } = await import('three/webgpu');
  return new WebGPURenderer({ ...options, forceWebGL: true }).init();
}

const SCENES = {
  Parts,
  Garden,
  Habits: inWorld(Habits),
  Hero: inWorld(Hero),
  Nothing: () => null,
  Stray: () => <Ghost />,
};
const root = createRoot(document.getElementById('root'));

Object.assign(window, {
  seen,
  finish: (name) => loads[name].resolve(),
  showMascot: () =>
    root.render(
      <StrictMode>
        <Mascot />
      </StrictMode>,
    ),
  show(name, { isWebGPU, frameloop, attempt, ...props } = {}) {
    const Scene = SCENES[name];
    const camera = { position: [0, 1, 4], rotation: [0, 0, 0], fov: 40 };
    root.render(
      <StrictMode>
        <Canvas flat camera={camera} frameloop={frameloop} gl={isWebGPU ? webGPU : undefined}>
          <Stage key={attempt}>
            <Scene {...props} />
          </Stage>
        </Canvas>
      </StrictMode>,
    );
  },
});
