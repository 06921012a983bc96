// Finds ffmpeg, or installs it with no root where it can.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { installOnce, installWithMicromamba, isInstalled, toolFolder } from './local-tools.js';
import { executablesNamed, findProgram, outputOf } from './programs.js';
import { CommandError, npmInstall } from './shell.js';
import { configuredProgram, installSomehow, installWithApt } from './system-tools.js';

/** The version of each platform's package in npm's @ffmpeg-installer. @type {Record<string, string>} */
const NPM_BUILDS = {
  'darwin-arm64': '4.1.5',
  'darwin-x64': '4.1.0',
  'linux-arm64': '4.1.4',
  'linux-x64': '4.1.0',
  'win32-ia32': '4.1.0',
  'win32-x64': '4.1.0',
};

/**
 * Where ffmpeg lies in a conda environment, and npm's build of it if there is one.
 * @param {string} platform @param {string} arch
 */
export function ffmpegBuilds(platform = process.platform, arch = process.arch) {
  const isWindows = platform === 'win32';
  const file = isWindows ? 'ffmpeg.exe' : 'ffmpeg';
  const version = NPM_BUILDS[`${platform}-${arch}`];
  const name = `@ffmpeg-installer/${platform}-${arch}`;
  return {
    conda: isWindows ? ['Library', 'bin', file] : ['bin', file],
    npm: version ? { spec: `${name}@${version}`, path: ['node_modules', name, file] } : undefined,
  };
}

const [condaFolder, npmFolder] = [toolFolder('ffmpeg-conda'), toolFolder('ffmpeg-npm')];

function fromConda() {
  installWithMicromamba(condaFolder, 'ffmpeg=*=gpl*');
  return join(condaFolder, ...ffmpegBuilds().conda);
}

/** This is the last resort, because these builds are old and are not ffmpeg's own. */
function fromNpm() {
  const build = ffmpegBuilds().npm;
  if (!build) return undefined;
  const program = join(npmFolder, ...build.path);
  installOnce(npmFolder, () => {
    npmInstall(['--ignore-scripts', '--prefix', npmFolder, build.spec]);
    chmodSync(program, 0o755);
  });
  return program;
}

/**
 * Why a program will not do, if it will not. Not every build has every encoder: Playwright's own
 * cannot write H.264.
 * @param {string} program @param {string} encoder
 */
function faultOf(program, encoder) {
  const encoders = outputOf(program, ['-hide_banner', '-encoders']);
  if (!encoders) return `${program} did not start.`;
  return encoders.includes(` ${encoder} `) ? undefined : `${program} has no ${encoder} encoder.`;
}

/** The path of an ffmpeg that starts and has an encoder. @param {string} encoder @returns {string} */
export function ensureFfmpeg(encoder = 'libvpx-vp9') {
  const configured = configuredProgram('FFMPEG_PATH');
  const fault = configured && faultOf(configured, encoder);
  if (fault) throw new CommandError(`${fault} Set FFMPEG_PATH to another ffmpeg, or unset it.`);

  /** @type {Set<string>} */
  const tried = new Set();
  /** @param {string | undefined} program */
  const works = (program) => {
    if (!program || tried.has(program)) return false;
    tried.add(program);
    const reason = faultOf(program, encoder);
    if (reason) console.error(reason);
    return !reason && program;
  };
  const onPath = () => executablesNamed('ffmpeg').find(works);
  return (
    configured ??
    installSomehow('ffmpeg', [
      onPath,
      () => isInstalled(condaFolder) && works(fromConda()),
      () => isInstalled(npmFolder) && works(fromNpm()),
      () => works(installWithApt('ffmpeg')),
      onPath, // apt's may lie behind a stub
      () => findProgram('micromamba') && works(fromConda()),
      () => works(fromNpm()),
    ])
  );
}
