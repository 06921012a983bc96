import type { Action, Settings } from '../../../replay/route.js';

/** What a scene's panel offers. Keys are labels, in the order that they are shown. */
export interface PanelLayout<SceneAction extends Action = Action, Instance = unknown> {
  /** Whether the panel starts open in a wide window. Otherwise it starts closed. */
  openWhenWide?: boolean;
  /** The style that each colour well or list sets. */
  styles?: Record<string, string>;
  /** The options in which each fabric differs from the defaults. */
  fabrics?: Record<string, Settings>;
  /** Choices between settings that cannot change while the scene runs, so choosing restarts it. */
  restarts?: Record<string, Record<string, Settings>>;
  /** The option that each slider sets, over its whole range. */
  sliders?: Record<string, string>;
  /** The option that each switch sets to zero or false. */
  switches?: Record<string, string>;
  /** The options in each folder of sliders. All other live ones go in the last. */
  folders?: Record<string, readonly string[]>;
  /** The property of the view that each switch sets. */
  viewSwitches?: Record<string, string>;
  /** The action of each button. */
  actions?: Record<string, SceneAction>;
  /** The labels of the controls that would do nothing at present, and so are disabled. */
  idle?(instance: Instance): readonly string[];
  /** The metric that each counter on the page shows. */
  counters?: Record<string, string>;
  /** Whether to graph the scene's plotted metrics, and the time that a tick takes. */
  graphs?: boolean;
}
