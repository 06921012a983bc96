/** Saves a recording as a file, and plays a route or a preset that a visitor drops or chooses. */
import { InputError } from '../../../replay/json-file.js';
import { checkRouteSize, readRoute } from '../../../replay/read-route.js';
import { formatRoute, type Route, type Settings } from '../../../replay/route.js';
import { chooseFile, download } from './dom.js';
import type { LiveController } from './live-controller.js';
import { announce, withdraw } from './status.js';

/** A file with such a name was meant as a route, so its faults are given by line. */
const TEXT_FILE = /\.(jsonc?|txt)$/i;

/** Ends and downloads the recording, if there is one. */
export function saveRecording(live: LiveController): void {
  const route = live.finishRecording();
  if (!route) return;
  const name = `${route.scene}-route.json`;
  download(name, formatRoute(route));
  announce(`Saved ${name}: ${route.duration.toFixed(1)} s, state ${live.playback.hash()}`);
}

/** Starts over without losing a recording. */
export function saveAndStartOver(live: LiveController, settings: Settings): Promise<void> {
  saveRecording(live);
  return live.startOver(settings);
}

export class RouteFiles {
  /** Takes a file of any other kind. A page that can use one replaces this. */
  openOther = (file: File): void =>
    announce(`Could not open ${file.name}: It is not a route or a preset.`);
  readonly #live: LiveController;

  constructor(live: LiveController) {
    this.#live = live;
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      const file = event.dataTransfer?.files[0];
      if (file) this.#open(file);
    });
  }

  /** Asks for a route or a preset, for visitors who cannot drop a file, as on a phone. */
  choose(): void {
    chooseFile('.json,.jsonc', (file) => this.#open(file));
  }

  async #open(file: File): Promise<void> {
    try {
      checkRouteSize(file.name, file.size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      await this.#play(file.name, await readRoute(file.name, bytes, this.#live.findScene));
    } catch (error) {
      const { message } = error as Error;
      if (!(error instanceof InputError)) announce(`Could not play ${file.name}: ${message}`);
      else if (TEXT_FILE.test(file.name)) announce(message);
      else this.openOther(file);
    }
  }

  async #play(name: string, route: Route): Promise<void> {
    const live = this.#live;
    saveRecording(live);
    await live.replay(route);
    // A preset is a route that is over at once.
    if (live.playback.finished) return announce(`Opened ${name}`);
    const playing = `Playing ${name}`;
    announce(playing, { stays: true });
    const report = () => announce(`Played ${name}: state ${live.playback.hash()}`);
    const end = () => {
      live.removeEventListener('played', report);
      withdraw(playing);
    };
    live.addEventListener('played', report);
    live.addEventListener('change', end, { once: true });
  }
}
