import type { PanelLayout } from '../shared/panel/layout.js';
import { QUALITY } from './quality.js';

export const GHOST_PANEL: PanelLayout = {
  styles: { Colour: 'color', Pattern: 'pattern' },
  fabrics: {
    cotton: {},
    silk: {
      shearCompliance: 3,
      bendCompliance: 0.2,
      creases: 0.3,
      drag: 0.6,
      aero: 0.4,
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
  restarts: {
    Quality: QUALITY,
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
  viewSwitches: { Wireframe: 'wireframe' },
  graphs: true,
};
