// The generated bindings, held to the module that is committed beside them.
import { expect, test } from 'vitest';
import { CgPointSettings } from '../../web/sim/bindings.js';
import { Engine } from '../../web/sim/engine.js';
import { loadModule } from '../../web/sim/load.js';
import { sampleSettings } from '../../web/sim/rope-settings.js';
import { projectText } from '../examples.js';

test('the module exports just the functions that the header declares and the bindings type', async () => {
  const namesIn = (path, pattern) =>
    [...projectText(path).matchAll(pattern)].map(([, name]) => name).sort();
  const exported = WebAssembly.Module.exports(await loadModule())
    .map(({ name }) => name)
    .filter((name) => !/^(_|pool|emscripten_)/.test(name))
    .sort();
  expect(exported.length).toBeGreaterThan(50);
  expect(namesIn('wasm/api/cloth_ghost.h', /^CG_API .*? (\w+)\(/gm)).toEqual(exported);
  expect(namesIn('web/sim/bindings.ts', /^ {2}(cg\w+)\(/gm)).toEqual(exported);
});

test("a rope's default settings are the same in C and in TypeScript", async () => {
  const engine = await Engine.start(await loadModule());
  const inC = engine.receive(CgPointSettings, engine.exports.cgInitPointSettings);
  expect(CgPointSettings.read(sampleSettings({}, 2).bytes, 0)).toEqual(inC);
});
