/** The page's one message. It is set as text, so a file's name cannot inject markup. */
import { element } from './dom.js';

/** A message stays for long enough to notice it and to read it slowly. */
const MILLISECONDS = { least: 3500, perCharacter: 70 };
/** A message is on the screen when the frame after its first begins. That first may take seconds. */
const FRAMES_TO_SHOW = 2;

let timer: ReturnType<typeof setTimeout> | undefined;
let expires = false;
let framesSeen = 0;

/** Replaces the message. It goes by itself, unless it `stays` or is being selected for copying. */
export function announce(message: string, { stays = false } = {}): void {
  element('status').textContent = message;
  expires = !stays && message !== '';
  restartTime();
}

function restartTime(): void {
  clearTimeout(timer);
  framesSeen = 0;
}

function expire(): void {
  const selection = getSelection();
  const isSelected = !selection?.isCollapsed && selection?.containsNode(element('status'), true);
  if (isSelected) timer = setTimeout(expire, MILLISECONDS.least);
  else announce('');
}

/**
 * Returns a function for the start of each frame that is drawn. A message's time runs from when it
 * can be seen, so it outlasts a slow start and a hidden tab.
 */
export function timeMessages(): () => void {
  document.addEventListener('visibilitychange', restartTime);
  return () => {
    if (!expires || ++framesSeen !== FRAMES_TO_SHOW) return;
    const { length } = element('status').textContent;
    timer = setTimeout(expire, MILLISECONDS.least + MILLISECONDS.perCharacter * length);
  };
}

/** Takes a message away, if it is still the one that shows. */
export function withdraw(message: string): void {
  if (element('status').textContent === message) announce('');
}
