/** The element's own width and height, in CSS pixels. */
const SIZE = 300;

const STYLE = `
  :host {
    display: inline-block; position: relative; width: ${SIZE}px; height: ${SIZE}px; background: #a4a7ad;
    contain: layout;
  }
  :host([transparent]) { background: none; }
  :host([controls]) { touch-action: pan-y pinch-zoom; cursor: pointer; -webkit-tap-highlight-color: transparent; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit; }
  svg { display: block; flex: none; aspect-ratio: inherit; pointer-events: none; }
  .height { width: 100%; height: auto; }
  .width {
    width: inherit; max-width: inherit; height: 100%; max-height: inherit;
    float: left; margin-bottom: -1000000px;
  }`;

/**
 * Two empty images that have the element take room as an image does. Flex and grid layouts keep a
 * box as wide as its content and its aspect ratio ask, but let an image whose width is a percentage
 * shrink to nothing. So the first gives an automatic height, and adds no width. The second has the
 * element's own width, and adds no height. Containment keeps their overflow from the page.
 */
export function createSizers(page: Document): SVGElement[] {
  return Object.entries({ height: 1, width: SIZE }).map(([name, side]) => {
    const image = page.createElementNS('http://www.w3.org/2000/svg', 'svg');
    const attributes = { class: name, width: side, height: side, 'aria-hidden': true };
    for (const [key, value] of Object.entries(attributes)) image.setAttribute(key, `${value}`);
    return image;
  });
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
