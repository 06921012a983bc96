// Lets `import { name } from './x.glsl?tsl'` give a GLSL function in three.js's shading language.
// The transpiler writes bad JavaScript for a product that starts with a negative number.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import GLSLDecoder from 'three/addons/transpiler/GLSLDecoder.js';
import Transpiler from 'three/addons/transpiler/Transpiler.js';
import TSLEncoder from 'three/addons/transpiler/TSLEncoder.js';

/** TSL works a value out where it is first used, which may be in a branch. GLSL does so where it is declared. */
class InOrderEncoder extends TSLEncoder {
  /** @override @param {any} declaration @param {boolean} [isFirst] */
  emitVariables(declaration, isFirst) {
    declaration.needsToVar = !declaration.parent.isProgram;
    return super.emitVariables(declaration, isFirst);
  }
}

/** A file that uses another's functions says `// This follows other.glsl.` @param {string} path @returns {string} */
function readWhole(path) {
  const text = readFileSync(path, 'utf8');
  const [, first] = text.match(/^\/\/ This follows (\S+\.glsl)\.$/m) ?? [];
  return first ? readWhole(join(dirname(path), first)) + text : text;
}

/** @returns {import('vite').Plugin} */
export function glslAsTsl() {
  return {
    name: 'glsl-as-tsl',
    enforce: 'pre',
    load(id) {
      if (!id.endsWith('.glsl?tsl')) return null;
      const glsl = readWhole(id.slice(0, -'?tsl'.length));
      return new Transpiler(new GLSLDecoder(), new InOrderEncoder()).parse(glsl);
    },
  };
}
