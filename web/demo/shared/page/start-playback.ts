/** Starts a page's playback, with workers where the page can have them. */
import { Playback } from '../../../replay/playback.js';
import type { Route } from '../../../replay/route.js';
import type { SceneDefinition } from '../../../replay/scene-definition.js';

/** No scene has the bodies to keep more busy. */
const MAX_WORKERS = 3;

export function startPlayback<Instance>(
  scene: SceneDefinition<Instance>,
  route: Route,
): Promise<Playback<Instance>> {
  const workers = Math.min(navigator.hardwareConcurrency - 1, MAX_WORKERS);
  // A host's policy may forbid workers. Any other error comes again without them.
  return Playback.start(scene, route, { workers }).catch(() => Playback.start(scene, route));
}
