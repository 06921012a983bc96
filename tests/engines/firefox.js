// `npm run firefox`
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { main } from '../../scripts/lib/shell.js';
import { ensurePackages } from '../../scripts/lib/system-tools.js';
import { checkPages } from './check-pages.js';

const SETTINGS = {
  'webgl.force-enabled': true,
  // These keep Firefox from making requests of its own.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

await main(() => {
  ensurePackages(['firefox-esr']);
  return checkPages((url, profile) => {
    const lines = Object.entries(SETTINGS).map(
      ([name, value]) => `user_pref("${name}", ${value});\n`,
    );
    writeFileSync(join(profile, 'user.js'), lines.join(''));
    return ['firefox-esr', '--no-remote', '--profile', profile, url];
  });
});
