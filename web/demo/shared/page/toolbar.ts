/** The buttons that every page has for its run: Record, Stop and Reset. */
import { element } from './dom.js';
import { onShortcut } from './keyboard-focus.js';
import type { LiveController } from './live-controller.js';
import { saveRecording } from './route-files.js';

/** A press this soon after the last is part of a double click, a double tap or a held key. */
const REPEAT_MILLISECONDS = 400;

/** The button changes its meaning with each press, so it takes a double press as one. */
function addRecordButton(live: LiveController): void {
  const button = element('record');
  let lastPress = Number.NEGATIVE_INFINITY;
  let isStarting = false;
  button.addEventListener('click', async ({ detail, timeStamp }) => {
    const isRepeat = detail > 1 || timeStamp - lastPress < REPEAT_MILLISECONDS;
    lastPress = timeStamp;
    if (isRepeat || isStarting) return;
    if (live.mode === 'recording') return saveRecording(live);
    isStarting = true;
    await live.record().finally(() => (isStarting = false));
  });
  live.addEventListener('full', () => saveRecording(live));
  live.addEventListener('change', () => {
    button.dataset.mode = live.mode;
    button.textContent = live.mode === 'recording' ? 'Save route' : 'Record';
  });
}

export function showToolbar(live: LiveController): void {
  addRecordButton(live);

  const stop = element('stop');
  stop.addEventListener('click', () => live.endReplay());
  live.addEventListener('change', () => (stop.hidden = live.mode !== 'replaying'));

  const reset = () => {
    saveRecording(live);
    live.reset();
  };
  element('reset').addEventListener('click', reset);
  onShortcut((event) => {
    if (event.code !== 'KeyR' || event.repeat) return;
    event.preventDefault();
    reset();
  });
  element('toolbar').hidden = false;
}
