/** Writes the settings to a share link or a preset file. */
import { presetOf } from '../../../replay/preset.js';
import type { Address } from './address.js';
import { download } from './dom.js';
import type { LiveController } from './live-controller.js';
import { announce } from './status.js';

/** The address of a file on the visitor's own disk is of no use to anyone else. */
export const canShareLink = () => location.protocol.startsWith('http');

export async function copyLink(live: LiveController, address: Address): Promise<void> {
  await address.showLink(live);
  try {
    await navigator.clipboard.writeText(location.href);
    announce('The link is copied.');
  } catch {
    announce('The link is in the address bar.');
  }
}

export async function savePreset({ playback }: LiveController): Promise<void> {
  const name = `${playback.scene.name}-preset.json`;
  download(name, `${JSON.stringify(await presetOf(playback.scene, playback.settings), null, 2)}\n`);
  announce(`Saved ${name}`);
}
