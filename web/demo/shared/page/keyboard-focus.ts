/** Decides whether a key is for the scene or for the control that has the focus. */

const TEXT_FIELD = 'input:not([type=checkbox])';

let isTabbing = true;

/** Call this once. Escape gives the keys back to the scene from any control. */
export function watchFocus(): void {
  addEventListener('pointerdown', () => (isTabbing = false), true);
  addEventListener(
    'keydown',
    ({ key, target }) => {
      isTabbing ||= key === 'Tab';
      if (key === 'Escape' && target instanceof HTMLElement) target.blur();
    },
    true,
  );
}

/** Calls a listener with each key that is neither typed into a control nor the browser's shortcut. */
export function onShortcut(listener: (event: KeyboardEvent) => void): void {
  const press = (event: KeyboardEvent) => {
    const { target, ctrlKey, metaKey, altKey } = event;
    const isTyped = target instanceof Element && target.matches(`${TEXT_FIELD}, select`);
    if (!(isTyped || ctrlKey || metaKey || altKey)) listener(event);
  };
  // This listens in the capture phase, because the tuning panel stops key events from bubbling.
  addEventListener('keydown', press, true);
}

/**
 * Returns whether a key may steer, and if so takes the focus from any control. A text field and an open
 * list keep every key. For someone who tabbed to it, so does a closed list, and a button keeps space.
 * The recording's button never does, because a hop must not end a recording.
 */
export function claimKey({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement && target.matches('input, select, button'))) return true;
  if (target.matches('[data-mode=recording]')) return true;
  // Within `:is`, a browser that lacks `:open` ignores it and does not throw.
  if (target.matches(`:is(${TEXT_FIELD}, :open)`)) return false;
  if (isTabbing && (target.matches('select') || code === 'Space')) return false;
  target.blur();
  return true;
}
