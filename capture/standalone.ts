import { writeFileSync } from 'node:fs';
import { bundlePage } from './lib/bundle.js';
import { runCommand } from './lib/command.js';
import { Output } from './lib/output.js';
import { outputFile, readScene, SCENE_FLAG } from './lib/values.js';

await runCommand({
  name: 'standalone',
  summary: "Saves a scene's page as one HTML file, which plays from disk and makes no request.",
  flags: { ...SCENE_FLAG, out: { value: 'FILE', help: 'An .html. Default: shots/SCENE.html.' } },
  async run(given) {
    const scene = readScene(given.scene);
    const path = outputFile(given.out ?? `shots/${scene.name}.html`, ['.html', '.htm']);
    const { output, draft } = Output.forFile(path);
    const html = await bundlePage(scene);
    writeFileSync(draft, html);
    output.commit();
    console.error(`Saved ${path} (${Math.ceil(Buffer.byteLength(html) / 1000)} kB)`);
  },
});
