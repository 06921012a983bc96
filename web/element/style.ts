/** The element's own width and height, in CSS pixels. */
const SIZE = 300;

const STYLE = `
  :host {
    display: inline-block; position: relative; width: ${SIZE}px; height: ${SIZE}px; aspect-ratio: 1;
    background: #a4a7ad;
  }
  :host([transparent]) { background: none; }
  :host([controls]) { touch-action: pan-y pinch-zoom; cursor: pointer; -webkit-tap-highlight-color: transparent; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit; }
  svg {
    display: block; width: inherit; max-width: inherit; height: inherit; max-height: inherit;
    aspect-ratio: inherit; margin-bottom: -1000000px; transform: scale(0);
  }`;

/**
 * Has the element take room as an image does. Flex and grid layouts keep a box as wide as its
 * content, but let an image whose width is a percentage shrink to nothing. So the content is an empty
 * image with the element's own sizes, which adds no height and no overflow.
 */
export function createSizer(page: Document): SVGElement {
  const image = page.createElementNS('http://www.w3.org/2000/svg', 'svg');
  for (const side of ['width', 'height']) image.setAttribute(side, `${SIZE}`);
  image.ariaHidden = 'true';
  return image;
}

/**
 * The style is an adopted sheet, because a strict content security policy refuses a style element.
 * A sheet belongs to one document, so call this again when the element may have moved to another.
 */
export function adoptStyle(root: ShadowRoot): void {
  const page = root.ownerDocument.defaultView;
  // A DOM for tests, such as jsdom, draws nothing and has no such sheets.
  if (!page?.CSSStyleSheet.prototype.replaceSync) return;
  const sheet = new page.CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
}
