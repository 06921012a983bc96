import { build, createServer, preview } from 'vite';

const address = { host: '127.0.0.1', port: 0, strictPort: false };

/**
 * Starts the dev server of `npm run dev`, but on a free port and with no file watching, and serves
 * the built site beside it. Most tests use the site, because a page of it loads in a third of the time.
 */
export default async function serve() {
  const dev = await createServer({
    cacheDir: '../../node_modules/.vite-tests',
    server: { ...address, watch: null },
  });
  await dev.listen();
  process.env.DEV_URL = dev.resolvedUrls.local[0];

  const built = { logLevel: 'error', build: { outDir: '../../build/site' } };
  await build(built);
  // Most static hosts send no headers, so the site has no workers and the dev server has.
  const site = await preview({ ...built, preview: { ...address, headers: {} } });
  process.env.PAGE_URL = site.resolvedUrls.local[0];
  return () => Promise.all([dev.close(), site.close()]);
}
