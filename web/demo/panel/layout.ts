import type { Settings } from '../play/route.js';

/** What a scene's panel offers, besides a slider for each live option. */
export interface PanelLayout {
  /** Each gives the options in which it differs from the defaults. */
  fabrics: Record<string, Settings>;
  /** These resize the cloth, so choosing one starts over. */
  qualities: Record<string, Settings>;
  /** The option that each switch sets to zero or false. */
  switches: Record<string, string>;
  /** The options in each folder of sliders. The rest go in the last. */
  folders: Record<string, readonly string[]>;
}

export const GHOST_PANEL: PanelLayout = {
  fabrics: {
    cotton: {},
    silk: {
      shearCompliance: 3,
      bendCompliance: 0.2,
      creases: 0.3,
      aero: 0.3,
      damping: 2.3,
      hemRadius: 0.007,
    },
    canvas: {
      shearCompliance: 0.08,
      bendCompliance: 0.004,
      creases: 5,
      aero: 0.1,
      damping: 3.6,
      hemRadius: 0.02,
    },
  },
  qualities: {
    low: { rings: 27, segments: 60 },
    medium: { rings: 48, segments: 128 },
    high: { rings: 80, segments: 200 },
  },
  switches: {
    'Shape memory': 'shapeMemory',
    Air: 'aero',
    Pressure: 'pressure',
    Hem: 'hemRadius',
    'Self-collision': 'selfCollision',
  },
  folders: {
    Body: [
      'maxSpeed',
      'accelTime',
      'turnRate',
      'hoverHeight',
      'hopHeight',
      'bobHeight',
      'lean',
      'squash',
      'faceAngle',
    ],
    Cloth: [],
  },
};
