// How Chromium is started, for captures and for tests.

/** Chromium otherwise calls home from the moment that it starts. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];
const SOFTWARE = ['--use-gl=angle', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
/** With no display, Linux reaches a GPU through Vulkan. Other systems choose well by themselves. */
const GPU = [
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux' ? ['--use-angle=vulkan', '--disable-vulkan-surface'] : []),
];

/** @param {{ gpu: boolean }} choice */
export function chromiumArguments({ gpu }) {
  return [...QUIET, ...(gpu ? GPU : SOFTWARE)];
}
