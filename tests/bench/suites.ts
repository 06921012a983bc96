/** The suites that run alike in Node and in a browser. */
import { bodies } from './suites/bodies.js';
import { contact } from './suites/contact.js';
import { everyday } from './suites/everyday.js';
import { growth } from './suites/growth.js';
import { memory } from './suites/memory.js';
import { passes } from './suites/passes.js';
import { accuracy, sheets } from './suites/peers.js';
import { playground } from './suites/playground.js';
import { scenes } from './suites/scenes.js';
import { workers } from './suites/workers.js';

export const SUITES = {
  everyday,
  sheets,
  bodies,
  contact,
  playground,
  scenes,
  workers,
  growth,
  memory,
  passes,
  accuracy,
};
