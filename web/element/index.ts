/** `cloth-ghost/element`. Importing it defines `<cloth-ghost>`, and on a server does nothing. */
import { COORDINATE, checkChoice, checkNumber, checkVector } from '../sim/check.js';
import { EXPRESSIONS, type Expression } from '../sim/ghost.js';
import { ElementRuntime } from './element-runtime.js';
import type { LookTarget } from './look-target.js';
import { SharedRenderer } from './shared-renderer.js';
import { adoptStyle, createSizer } from './style.js';
import { watchVisibility } from './visibility.js';

const PIXELS = { min: -1e6, max: 1e6 };

const PROPERTIES = ['color', 'transparent', 'controls', 'followPointer'] as const;
/** An element that is not shown keeps its world for so long, so that a glance away changes nothing. */
const REST_MILLISECONDS = 5000;

const Base = (globalThis.HTMLElement ?? class {}) as typeof HTMLElement;

/**
 * The ghost on any page. Its attributes are `color`, `transparent`, `controls` and `follow-pointer`,
 * and each is a property too. It dispatches `ready` once it can run, or `error` if this browser
 * cannot run it, and then shows its children in its place.
 */
export class ClothGhostElement extends Base {
  /** @internal */
  static observedAttributes = ['color', 'controls', 'follow-pointer'];
  /** @internal */
  runtime: ElementRuntime | undefined;
  readonly #root = this.attachShadow({ mode: 'open' });
  /** It aborts when the element leaves the page. */
  #connection = new AbortController();
  /** Aborting it ends the runtime, or its start. */
  #run: AbortController | undefined;
  #restTimer: ReturnType<typeof setTimeout> | undefined;
  #isShown = false;
  /** The event that it last dispatched since it was connected, which it does not repeat. */
  #reported = '';
  #madeFocusable = false;
  #target: LookTarget | null = null;
  #expression: Expression | null = null;

  constructor() {
    super();
    this.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#giveBackKeys());
  }

  /** Any CSS colour for the cloth, or null for its own white. */
  get color(): string | null {
    return this.getAttribute('color');
  }

  set color(css: string | null | undefined) {
    if (css === null || css === undefined) this.removeAttribute('color');
    else this.setAttribute('color', css);
  }

  get transparent(): boolean {
    return this.hasAttribute('transparent');
  }

  set transparent(isOn: boolean) {
    this.toggleAttribute('transparent', Boolean(isOn));
  }

  get controls(): boolean {
    return this.hasAttribute('controls');
  }

  set controls(isOn: boolean) {
    this.toggleAttribute('controls', Boolean(isOn));
  }

  get followPointer(): boolean {
    return this.hasAttribute('follow-pointer');
  }

  set followPointer(isOn: boolean) {
    this.toggleAttribute('follow-pointer', Boolean(isOn));
  }

  /** Makes the ghost hop, if it is running. */
  hop(): void {
    this.runtime?.ghost.hop();
  }

  /**
   * Has the ghost watch a place in the window, such as a pointer event's, or a point in metres from
   * the middle of its floor. Held until `null`.
   */
  lookAt(target: LookTarget | null): void {
    if (target !== null && typeof target === 'object' && 'clientX' in target) {
      this.#target = {
        clientX: checkNumber('clientX', target.clientX, PIXELS),
        clientY: checkNumber('clientY', target.clientY, PIXELS),
      };
    } else {
      this.#target = target === null ? null : checkVector('point', target, COORDINATE);
    }
    this.runtime?.direct(this.#target, this.#expression);
  }

  /** Has the ghost make a face. Held until `null`. */
  express(name: Expression | null): void {
    this.#expression = name === null ? null : checkChoice('name', name, EXPRESSIONS);
    this.runtime?.direct(this.#target, this.#expression);
  }

  /** @internal */
  connectedCallback(): void {
    adoptStyle(this.#root);
    // A property that was set before the element was defined hides the accessor.
    for (const name of PROPERTIES.filter((each) => Object.hasOwn(this, each))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.attributeChangedCallback();
    // A DOM for tests, such as jsdom, has no view for it to come into.
    if (typeof IntersectionObserver === 'undefined') return;
    this.#root.replaceChildren(createSizer(this.ownerDocument));
    watchVisibility(
      this,
      {
        change: (isShown) => this.#setShown(isShown),
        frame: (seconds) => this.runtime?.frame(seconds),
      },
      this.#connection.signal,
    );
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#stop();
    this.#connection.abort();
    this.#connection = new AbortController();
    this.#root.replaceChildren();
    this.#isShown = false;
    this.#reported = '';
  }

  /** @internal */
  attributeChangedCallback(): void {
    this.runtime?.readAttributes();
    if (!this.isConnected) return;
    // Keys reach the element only while it has the focus, which it can take only with controls.
    const { controls } = this;
    if (controls && !this.hasAttribute('tabindex')) {
      this.tabIndex = 0;
      this.#madeFocusable = true;
    } else if (!controls && this.#madeFocusable) {
      this.removeAttribute('tabindex');
      this.#madeFocusable = false;
    }
  }

  #giveBackKeys(): void {
    if (this.controls) this.blur();
  }

  #setShown(isShown: boolean): void {
    this.#isShown = isShown;
    clearTimeout(this.#restTimer);
    if (isShown) return void this.#start();
    // One that is about to fade in may have been given the focus already.
    if (this.runtime) this.#giveBackKeys();
    this.#restTimer = setTimeout(() => this.#stop(), REST_MILLISECONDS);
    if (!this.#reported) this.#reportSupport();
  }

  /** An element starts only when it is shown, but a page may keep it hidden until it is ready. */
  async #reportSupport(): Promise<void> {
    const error = await ElementRuntime.checkSupport().catch((reason: Error) => reason);
    if (!this.isConnected || this.#isShown || this.#reported) return;
    if (error) this.#fail(error);
    else this.#report(new Event('ready'));
  }

  async #start(): Promise<void> {
    if (this.#run) return;
    this.#run = new AbortController();
    const { signal } = this.#run;
    const canvas = Object.assign(this.ownerDocument.createElement('canvas'), {
      role: 'img',
      ariaLabel: 'A cloth ghost',
    });
    this.#root.replaceChildren(canvas, createSizer(this.ownerDocument));
    signal.addEventListener('abort', () => canvas.remove());
    const giveUp = (error: Error) => {
      if (!signal.aborted) this.#fail(error);
    };
    // The renderer is kept while the element rests, so that scrolling makes no new contexts.
    const acquire = () =>
      SharedRenderer.acquire(this.#connection.signal, (error) => this.#followContext(error));

    const runtime = await ElementRuntime.start(this, canvas, acquire, signal).catch(giveUp);
    if (!runtime || signal.aborted) return;
    this.runtime = runtime;
    runtime.direct(this.#target, this.#expression);
    this.#report(new Event('ready'));
  }

  #stop(): void {
    clearTimeout(this.#restTimer);
    this.#run?.abort();
    this.#run = this.runtime = undefined;
  }

  #followContext(error?: Error): void {
    if (!this.#isShown) this.#stop();
    else if (error) this.#fail(error);
    else this.#start();
  }

  /** Shows the children, or the reason if they are only white space and comments. */
  #fail(error: Error): void {
    this.#stop();
    const { message } = error;
    const slot = Object.assign(this.ownerDocument.createElement('slot'), { textContent: message });
    const hasChildren = this.childElementCount > 0 || this.textContent.trim() !== '';
    this.#root.replaceChildren(hasChildren || !this.hasChildNodes() ? slot : message);
    this.#report(new ErrorEvent('error', { error, message }));
  }

  #report(event: Event): void {
    if (this.#reported === event.type) return;
    this.#reported = event.type;
    this.dispatchEvent(event);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'cloth-ghost': ClothGhostElement;
  }
}

if (globalThis.customElements && !customElements.get('cloth-ghost')) {
  customElements.define('cloth-ghost', ClothGhostElement);
}
