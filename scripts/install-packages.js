// Installs the npm packages, unless those of this very lock file are there already.
// Each script in package.json calls this itself, because `ignore-scripts` skips `pre` scripts.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { main, npmInstall, root } from './lib/shell.js';

await main(() => {
  // npm would break what `pnpm install` has laid out, so that stays pnpm's to keep up to date.
  if (existsSync(join(root, 'node_modules', '.modules.yaml'))) return;
  const lock = readFileSync(join(root, 'package-lock.json'), 'utf8');
  const stamp = join(root, 'node_modules', '.installed-lock');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  // `install` keeps what is already right, where `ci` would pull it from under a running server.
  // With no scripts, because `prepare` would come back here.
  npmInstall(['--no-save', '--include=dev', '--ignore-scripts']);
  writeFileSync(stamp, lock);
});
