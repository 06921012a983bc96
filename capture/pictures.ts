/** Redraws the manual's stills. Each is the contact sheet of one `shot`, or the picture of `eyes`. */
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { main, npm, root } from '../scripts/lib/shell.js';

const SHOTS = {
  motion: '--at 0.6,1.8,3.3 --camera 45,35,1.25',
  playground: '--route docs/ghost.json --at 0.6,1.9,4.4',
  silk: '--scene silk --at 2,5.4,6.8',
  rope: '--scene rope --at 2.8,6.4,7.5',
  cape: '--scene cape --at 0.5,1.4,2.3',
};

await main(() => {
  const folder = mkdtempSync(join(tmpdir(), 'cloth-ghost-'));
  for (const [name, flags] of Object.entries(SHOTS)) {
    npm(['run', '-s', 'shot', '--', ...flags.split(' '), '--size', '420x360', '--out', folder]);
    copyFileSync(join(folder, 'contact-sheet.png'), join(root, 'docs', `${name}.png`));
  }
  rmSync(folder, { recursive: true });
  npm(['run', '-s', 'eyes', '--', '--out', 'docs/eyes.png']);
});
