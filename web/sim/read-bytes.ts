import { fromBase64 } from '@exodus/bytes/base64.js';

interface NodeProcess {
  getBuiltinModule?(name: 'node:fs/promises'): { readFile(url: URL): Promise<Uint8Array> };
}

/** Reads a URL, in Node or in a browser. */
export async function readBytes(url: URL): Promise<ArrayBuffer> {
  // By hand, because a content security policy may forbid fetching even this.
  if (url.protocol === 'data:')
    return new Uint8Array(fromBase64(url.pathname.slice(url.pathname.indexOf(',') + 1))).buffer;
  // Asking the process for `fs`, where an import would, keeps it out of bundlers' sight.
  const node = (globalThis as { process?: NodeProcess }).process;
  if (url.protocol === 'file:' && node?.getBuiltinModule) {
    return new Uint8Array(await node.getBuiltinModule('node:fs/promises').readFile(url)).buffer;
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}: HTTP status ${response.status}.`);
  return response.arrayBuffer();
}
