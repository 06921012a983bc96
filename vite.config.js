import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';
import { ISOLATION_HEADERS } from './scripts/lib/isolation.js';
import { pageShell } from './scripts/lib/page-shell-plugin.js';
import { rebuildModule } from './scripts/lib/rebuild-plugin.js';
import { root } from './scripts/lib/shell.js';

const demo = join(root, 'web', 'demo');
const pages = readdirSync(demo)
  .filter((file) => file.endsWith('.html'))
  .map((file) => join(demo, file));

export default defineConfig({
  root: demo,
  base: './',
  plugins: [pageShell(), rebuildModule()],
  server: {
    port: 5183,
    strictPort: true,
    fs: { allow: [root] },
    headers: ISOLATION_HEADERS,
  },
  build: {
    outDir: join(root, 'dist', 'site'),
    emptyOutDir: true,
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { input: pages },
  },
});
