import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Rolldown } from 'vite';
import { cachedText } from '../../scripts/lib/cache.js';
import { pageShell } from '../../scripts/lib/page-shell-plugin.js';
import { buildFolder, CommandError, root } from '../../scripts/lib/shell.js';
import type { SceneDefinition } from '../../web/replay/scene-definition.js';

/** Every file that a page is built from. The lock file stands for the libraries. */
function pageSources(): string[] {
  const inWeb = readdirSync(join(root, 'web'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name));
  const others = [
    'wasm/prebuilt/cloth-ghost.wasm',
    'package-lock.json',
    'tsconfig.json',
    'capture/lib/bundle.ts',
    'scripts/lib/page-shell-plugin.js',
  ];
  return [...inWeb.sort(), ...others.map((path) => join(root, path))];
}

/** A scene's page as one piece of HTML, with its script, its styles and the module inside. */
export function bundlePage(scene: SceneDefinition): Promise<string> {
  return cachedText(join(buildFolder('pages'), scene.name), pageSources(), () => buildPage(scene));
}

async function buildPage(scene: SceneDefinition): Promise<string> {
  const [{ build }, { viteSingleFile }] = await Promise.all([
    import('vite'),
    import('vite-plugin-singlefile'),
  ]);
  const result = await build({
    configFile: false,
    root: join(root, 'web', 'demo'),
    logLevel: 'silent',
    plugins: [pageShell(), viteSingleFile()],
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input: join(root, 'web', 'demo', scene.page),
        output: { comments: { legal: true } }, // the libraries' licence notices travel with them
      },
    },
  }).catch((error: Error) => {
    throw new CommandError(`The page did not build. ${error.message}`);
  });
  const files: readonly Rolldown.OutputBundle[string][] = 'output' in result ? result.output : [];
  const [page] = files;
  if (files.length !== 1 || page?.type !== 'asset') {
    throw new CommandError(`The page built into ${files.length} files, where one was expected.`);
  }
  // The links to the other scenes are removed, because their pages do not come along.
  const html = String(page.source).replace(/<nav aria-label="Scenes">.*?<\/nav>/s, '');
  return html.replace('<title>', `<meta name="scene" content="${scene.name}"><title>`);
}
