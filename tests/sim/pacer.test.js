// The pacer on made-up devices, whose clock moves only by what the test says that things cost.
import { afterEach, expect, test, vi } from 'vitest';
import { Pacer } from '../../web/viewer/pacer.js';
import { mean, range } from '../support.js';

afterEach(() => vi.restoreAllMocks());

/**
 * Costs are in milliseconds, and `tick` may be a function of the frame. Gives the mean length of the
 * later frames, and the fraction of their time that the slowest world simulated.
 */
function play({ worlds = 1, tick, drawing = 1, hertz = 60, stall = 0 }) {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const pacers = range(worlds).map(() => new Pacer());
  let length = 0;
  const frames = range(200).map((frame) => {
    const [started, cost] = [now, typeof tick === 'function' ? tick(frame) : tick];
    const advance = (seconds) => (now += 60 * seconds * cost);
    const simulated = pacers.map((pacer) => 1000 * pacer.run(length / 1000, advance));
    length = Math.max(now - started + drawing, 1000 / hertz) + (frame === 20 ? stall : 0);
    now = started + length;
    return { length, simulated: Math.min(...simulated) };
  });
  const meanOf = (name) => mean(frames.slice(100).map((frame) => frame[name]));
  return { length: meanOf('length'), speed: meanOf('simulated') / meanOf('length') };
}

test.each([
  ['a fast device', { tick: 3 }],
  ['a 144 Hz display', { tick: 3, hertz: 144 }],
  ['a display capped at 30 Hz', { worlds: 3, tick: 3, hertz: 30 }],
  ['a slow GPU', { tick: 8, drawing: 45 }],
  ['a clock too coarse to time a tick', { tick: 0, hertz: 20 }],
  ['a device that was busy for a while', { tick: (frame) => (frame < 90 ? 50 : 3), hertz: 30 }],
])('%s runs in real time', (_name, device) => {
  expect(play(device).speed).toBeCloseTo(1, 6);
});

test.each([
  ['twelve worlds', { worlds: 12, tick: 3, drawing: 10 }, 46],
  ['one heavy world', { tick: 25, drawing: 5 }, 30],
  ['a world that only just keeps up, after a stall', { tick: 15, stall: 5000 }, 1000 / 60],
])('frames hold one tick with %s', (_name, device, length) => {
  expect(play(device).length).toBeCloseTo(length, 3);
});

test.each([1, 4])('with slow drawing too, %i share three quarters of a frame evenly', (worlds) => {
  const tick = (frame) => (frame < 50 ? 1 : 20 / worlds);
  const { length, speed } = play({ worlds, tick, drawing: 20 });
  expect(length).toBeCloseTo(80, 3);
  expect(speed).toBeCloseTo(60 / 20 / (0.06 * 80), 3); // 60 ms hold three of the 4.8 ticks that are due
});
