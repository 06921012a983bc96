import { join } from 'node:path';
import { defineConfig } from 'vite';
import { rebuildModule } from './scripts/lib/rebuild-plugin.js';
import { root } from './scripts/lib/shell.js';

export default defineConfig({
  root: join(root, 'web', 'demo'),
  base: './',
  plugins: [rebuildModule()],
  server: { port: 5183, strictPort: true, fs: { allow: [root] } },
  build: { outDir: join(root, 'dist', 'site'), emptyOutDir: true, chunkSizeWarningLimit: 800 },
});
