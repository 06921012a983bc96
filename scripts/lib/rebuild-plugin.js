// Under `npm run dev`, an edit to the C++ rebuilds the module and reloads the page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { root } from './shell.js';

/** @returns {import('vite').Plugin} */
export function rebuildModule() {
  return {
    name: 'rebuild-module',
    apply: 'serve',
    configureServer(server) {
      const rebuild = async () => {
        const script = join(root, 'scripts', 'build-module.js');
        const [status] = await once(
          spawn(process.execPath, [script], { stdio: 'inherit' }),
          'exit',
        );
        const err = { message: 'The C++ did not build. The terminal says why.', stack: '' };
        server.ws.send(status === 0 ? { type: 'full-reload' } : { type: 'error', err });
      };
      let builds = Promise.resolve();
      server.watcher.add([join(root, 'wasm'), join(root, 'CMakeLists.txt')]);
      server.watcher.on('change', (path) => {
        if (/(\.h|\.cpp|CMakeLists\.txt)$/.test(path)) builds = builds.then(rebuild);
      });
    },
  };
}
