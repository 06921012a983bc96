/** No event reports that `visibility` or `opacity` has changed, so what they hide is checked this often. */
const POLL_MILLISECONDS = 100;

export interface VisibilityHandlers {
  /** It is also called once at the start. */
  change(isShown: boolean): void;
  /** It is called in each frame while the element is shown, with the time since the last such frame. */
  frame(seconds: number): void;
}

/** Reports whether an element is in view and not hidden by CSS, until `signal` aborts. */
export function watchVisibility(
  element: Element,
  handlers: VisibilityHandlers,
  signal: AbortSignal,
): void {
  const page = element.ownerDocument.defaultView ?? window;
  let isInView = false;
  let wasShown: boolean | undefined;
  let [request, timer] = [0, 0];
  let last: number | undefined;

  const cancel = () => {
    page.cancelAnimationFrame(request);
    page.clearTimeout(timer);
  };
  /** `now` is the frame's time in milliseconds, if this is one. */
  const update = (now?: number) => {
    // Safari before 17.4 has no such check, and draws what is hidden.
    const isShown =
      isInView &&
      !element.ownerDocument.hidden &&
      element.checkVisibility?.({ checkVisibilityCSS: true, checkOpacity: true }) !== false;
    cancel();
    if (isShown) request = page.requestAnimationFrame(update);
    else if (isInView) timer = page.setTimeout(() => update(), POLL_MILLISECONDS);

    if (isShown !== wasShown) handlers.change(isShown);
    if (isShown && now !== undefined) handlers.frame(Math.max(0, now - (last ?? now)) / 1000);
    [wasShown, last] = [isShown, isShown ? now : undefined];
  };

  const observer = new IntersectionObserver((entries) => {
    if (signal.aborted) return;
    isInView = entries.at(-1)?.isIntersecting ?? false;
    update();
  });
  observer.observe(element);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    cancel();
  });
}
