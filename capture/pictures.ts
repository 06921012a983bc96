/** Redraws the README's film and the manual's stills, with `record`, `shot` and `eyes`. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { main, npm } from '../scripts/lib/shell.js';
import { saveFilm, saveStill } from './lib/manual-picture.js';

const SHOTS = {
  motion: '--at 0.6,1.8,3.3 --camera 45,35,1.25',
  playground: '--scene playground --at 4.4,21.3,34.8',
  silk: '--scene silk --at 2,5.4,6.8',
  rope: '--scene rope --at 2.8,6.4,7.5',
  cape: '--scene cape --at 0.5,1.4,2.3',
};
const FILM = '--scene playground --start 33.6 --duration 8 --size 640x420 --camera 45,35,1.15';

await main(() => {
  const folder = mkdtempSync(join(tmpdir(), 'cloth-ghost-'));
  for (const [name, flags] of Object.entries(SHOTS)) {
    npm(['run', '-s', 'shot', '--', ...flags.split(' '), '--size', '420x360', '--out', folder]);
    saveStill(name, readFileSync(join(folder, 'contact-sheet.png')));
  }
  npm(['run', '-s', 'eyes', '--', '--out', join(folder, 'eyes.png')]);
  saveStill('eyes', readFileSync(join(folder, 'eyes.png')));

  const [frames, fps] = [join(folder, 'film', '%04d.png'), '25'];
  npm(['run', '-s', 'record', '--', ...FILM.split(' '), '--fps', fps, '--out', frames]);
  saveFilm('ghost', frames, fps);
  rmSync(folder, { recursive: true });
});
