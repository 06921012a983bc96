/**
 * Where the module is. The package's build turns this into a data URL, because a .wasm file beside
 * the scripts would be lost by bundlers that move scripts about, as Vite's own dev server does.
 */
export const moduleUrl = () => new URL('../../wasm/prebuilt/cloth-ghost.wasm', import.meta.url);
