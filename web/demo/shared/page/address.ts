/** What the page opens with, and the address that keeps a reload on the present settings. */
import { fragmentOf, presetOf, readLink } from '../../../replay/preset.js';
import type { Route, Settings } from '../../../replay/route.js';
import type { SceneFinder } from '../../../replay/scene-definition.js';
import type { LiveController } from './live-controller.js';
import { saveRecording } from './route-files.js';
import { announce } from './status.js';

type Opening = Pick<Route, 'scene' | 'settings'>;

/** Safari refuses more than 100 changes of address in 30 s. */
const MIN_WRITE_MILLISECONDS = 350;

const LINK = /^#preset/i;

const builtIn = (name: string) =>
  document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;

const presentFragment = async ({ playback }: LiveController) =>
  fragmentOf(await presetOf(playback.scene, playback.settings));

function open(live: LiveController, { settings, scene }: Opening): Promise<void> {
  live.opened = settings;
  return live.startOver(settings, scene);
}

export class Address {
  readonly #findScene: SceneFinder;
  readonly #usualScene: string;
  readonly #usualSettings: () => Settings;
  /** The fragment as it was last read or written. Any other is a link whose event is still to come. */
  #known = '';

  constructor(findScene: SceneFinder, usualScene: string, usualSettings: () => Settings) {
    this.#findScene = findScene;
    this.#usualScene = builtIn('scene') ?? usualScene;
    this.#usualSettings = usualSettings;
  }

  /** Whether the page has neither a link nor a preset that is built in. */
  get gaveUsualSettings(): boolean {
    return !LINK.test(this.#known) && !builtIn('preset');
  }

  /** What the page opens with when it has no link. A standalone file may have a preset built in. */
  async readDefault(): Promise<Opening> {
    const link = builtIn('preset');
    if (link) return readLink(link, this.#findScene);
    return { scene: this.#usualScene, settings: this.#usualSettings() };
  }

  /** The preset in the address. A link that cannot be used gives the default, and a message. */
  async read(): Promise<Opening> {
    this.#known = location.hash;
    if (!LINK.test(location.hash)) return this.readDefault();
    try {
      return await readLink(location.hash, this.#findScene);
    } catch (error) {
      announce(`${(error as Error).message} The settings are the defaults.`);
      return this.readDefault();
    }
  }

  /** From now on the address follows the settings, and a link that is pasted over it is opened. */
  follow(live: LiveController): void {
    // After a reload the address holds the visitor's edits, and the history what came before them.
    live.opened = history.state?.opened ?? live.opened;
    const openLink = async () => {
      announce('');
      saveRecording(live);
      await open(live, await this.read());
    };
    addEventListener('hashchange', openLink);
    // One may have been pasted while the page was loading.
    if (location.hash !== this.#known) openLink();

    let isStale = false;
    let isWriting = false;
    const update = async () => {
      isStale = true;
      if (isWriting) return;
      for (isWriting = true; isStale; ) {
        isStale = false;
        await this.#write(live);
        await new Promise((resolve) => setTimeout(resolve, MIN_WRITE_MILLISECONDS));
      }
      isWriting = false;
    };
    for (const type of ['change', 'tune']) live.addEventListener(type, update);
  }

  /** Puts a share link in the address, which lists the settings even if they are the usual ones. */
  async showLink(live: LiveController): Promise<void> {
    this.#replace(await presentFragment(live), live);
  }

  /** Gives the page as it opens with no link. */
  async resetEverything(live: LiveController): Promise<void> {
    saveRecording(live);
    live.dispatchEvent(new Event('reset'));
    await open(live, await this.readDefault());
  }

  async #write(live: LiveController): Promise<void> {
    if (live.mode === 'replaying') return;
    const usual = await this.readDefault();
    const present = await presentFragment(live);
    const plain = fragmentOf(await presetOf(this.#findScene(usual.scene), usual.settings));
    this.#replace(present === plain ? '' : present, live);
  }

  #replace(fragment: string, { opened }: LiveController): void {
    // A sandboxed frame's address cannot be changed, and a link may have been pasted meanwhile.
    if (origin === 'null' && location.protocol !== 'file:') return;
    if (location.hash !== this.#known) return;
    this.#known = fragment;
    history.replaceState({ opened }, '', location.href.replace(/#.*|$/, fragment));
  }
}
