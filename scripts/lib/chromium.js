// How Chromium is started, for captures and for tests.

/** Chromium otherwise calls home from the moment that it starts. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];

export const SOFTWARE_ARGUMENTS = [
  ...QUIET,
  '--use-gl=angle',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];

/** To be tried in turn. With no display, Linux reaches a GPU through Vulkan or EGL. */
export const GPU_ARGUMENT_CHOICES = (
  process.platform === 'linux'
    ? [['--use-angle=vulkan', '--disable-vulkan-surface'], ['--use-angle=gl-egl'], []]
    : [[]]
).map((backend) => [...QUIET, '--enable-gpu', '--ignore-gpu-blocklist', ...backend]);
