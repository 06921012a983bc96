/** Calls `release` whenever the event that would end a hold may never come. */
export function onInterruption(release: () => void): void {
  addEventListener('blur', release);
  addEventListener('pointercancel', release);
  addEventListener('keydown', (event) => event.key === 'Meta' && release(), true);
  document.addEventListener('visibilitychange', () => document.hidden && release());
}
