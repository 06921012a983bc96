import type { Playback } from '../../../replay/playback.js';
import { Recorder } from '../../../replay/recorder.js';
import type { Action, Route, Settings } from '../../../replay/route.js';
import type { SceneFinder } from '../../../replay/scene-definition.js';
import { Pacer } from '../../../viewer/pacer.js';
import { startPlayback } from './start-playback.js';
import type { Input, View } from './view.js';

/**
 * Runs a page in wall time, while the visitor steers, records or watches a route. It dispatches:
 * - `tick` after a frame that ran any ticks;
 * - `change` when a playback starts or the mode changes, and `tune` when a setting does;
 * - `played` when a route has run to its end, while the state is still the route's own;
 * - `full` when a recording reaches its limit;
 * - `reset` when the visitor puts everything back, for the view and the controls to do likewise.
 */
export class LiveController<Instance = unknown> extends EventTarget {
  playback: Playback<Instance>;
  readonly view: View<Instance>;
  readonly findScene: SceneFinder<Instance>;
  /** The mean time of a tick in the last frame, the surface pass included. */
  tickMilliseconds = 0;
  /** The settings that the visitor last opened, from which a reset takes what edits have changed. */
  opened: Settings;
  readonly #input: Input;
  readonly #pacer = new Pacer();
  #recorder: Recorder | undefined;

  constructor(
    playback: Playback<Instance>,
    view: View<Instance>,
    input: Input,
    findScene: SceneFinder<Instance>,
  ) {
    super();
    this.findScene = findScene;
    this.playback = playback;
    this.opened = playback.settings;
    this.view = view;
    this.#input = input;
  }

  get mode(): 'free' | 'recording' | 'replaying' {
    if (this.#recorder) return 'recording';
    return this.playback.finished ? 'free' : 'replaying';
  }

  /** Runs and draws one display frame, `seconds` after the last. */
  frame(seconds: number): void {
    const actions = this.#input.poll(this.playback.instance);
    const { world } = this.playback;
    const replaying = this.mode === 'replaying';
    if (!replaying) for (const action of actions) this.act(action);

    const [ticksBefore, started] = [world.ticks, performance.now()];
    const simulated = this.#pacer.run(seconds, (part) =>
      replaying ? this.#replay(part) : world.advance(part),
    );
    if (world.ticks > ticksBefore) {
      this.tickMilliseconds = (performance.now() - started) / (world.ticks - ticksBefore);
      this.dispatchEvent(new Event('tick'));
    }
    if (this.#recorder?.full) this.dispatchEvent(new Event('full'));

    // The camera keeps to the time that was simulated, or it would misjudge speeds in a slow frame.
    this.view.follow(simulated);
    this.view.restyle?.(this.playback.settings);
    this.view.draw();
  }

  /** Every action of the player's comes through here, so that a recording misses none. */
  act(action: Action): void {
    const { settings } = this.playback;
    this.playback.act(action);
    this.#recorder?.record(action);
    if (this.playback.settings !== settings) this.dispatchEvent(new Event('tune'));
  }

  /** Forgets what the pointers hold, for a page that has replaced a body within a playback. */
  restartInput(): void {
    this.#input.restart();
  }

  async replay(route: Route): Promise<void> {
    this.#begin(await startPlayback(this.findScene(route.scene), route), undefined);
    this.opened = route.settings;
  }

  /** Gives the scene, as it is, to the visitor. */
  endReplay(): void {
    this.playback.handOver();
    this.#input.restart();
    this.dispatchEvent(new Event('change'));
  }

  async startOver(settings: Settings, scene?: string): Promise<void> {
    this.#begin(await this.#freePlayback(settings, scene), undefined);
  }

  /** Starts over with the present tuning, and with the edits made in the scene undone. */
  async reset(): Promise<void> {
    const { scene, settings } = this.playback;
    const isEdited = ([name]: [string, unknown]) => scene.editedSettings?.includes(name);
    const tuned = Object.entries(settings).filter((setting) => !isEdited(setting));
    const unedited = Object.entries(this.opened).filter(isEdited);
    this.dispatchEvent(new Event('reset'));
    await this.startOver(Object.fromEntries([...tuned, ...unedited]));
  }

  /** Starts over with the present settings, because a route begins at the first tick. */
  async record(): Promise<void> {
    const playback = await this.#freePlayback(this.playback.settings);
    this.#begin(playback, new Recorder(playback));
  }

  finishRecording(): Route | undefined {
    const route = this.#recorder?.finish();
    if (!route) return undefined;
    this.#recorder = undefined;
    this.dispatchEvent(new Event('change'));
    return route;
  }

  #freePlayback(settings: Settings, scene = this.playback.scene.name): Promise<Playback<Instance>> {
    const route = { ...this.playback.route, scene, settings, duration: 0, events: [] };
    return startPlayback(this.findScene(scene), route);
  }

  #begin(playback: Playback<Instance>, recorder: Recorder | undefined): void {
    this.view.show(playback.instance);
    this.playback.dispose();
    this.playback = playback;
    this.#recorder = recorder;
    this.#input.restart();
    this.dispatchEvent(new Event('change'));
  }

  #replay(seconds: number): void {
    this.playback.advanceAlongRoute(seconds);
    if (!this.playback.finished) return;
    this.dispatchEvent(new Event('played'));
    this.endReplay();
  }
}
