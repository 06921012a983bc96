// `npm run webkit`. WebKitGTK has the JavaScript and WebAssembly engine that every iPhone runs.
import { outputOf } from '../../scripts/lib/programs.js';
import { CommandError, main } from '../../scripts/lib/shell.js';
import { ensurePackages } from '../../scripts/lib/system-tools.js';
import { checkPages } from './check-pages.js';

const PACKAGE = 'libwebkit2gtk-4.1-0';

await main(() => {
  ensurePackages([PACKAGE]);
  const files = outputOf('dpkg', ['--listfiles', PACKAGE]).split('\n');
  const browser = files.find((file) => file.endsWith('/MiniBrowser'));
  if (!browser) throw new CommandError(`${PACKAGE} has no MiniBrowser.`);
  return checkPages((url, profile) => [
    ...['env', `XDG_CACHE_HOME=${profile}`, `XDG_DATA_HOME=${profile}`],
    // Unlike Safari, it has shared memory only if it is asked to.
    'JSC_useSharedArrayBuffer=1',
    ...[browser, url],
  ]);
});
