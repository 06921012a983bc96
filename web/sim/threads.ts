/** Starts a thread from a script's text, in Node or on a page, so that no bundler has a file to find. */

export interface Thread {
  postMessage(message: unknown): void;
  terminate(): void;
  /** Node's. It lets the process end while the thread lives. */
  unref?(): void;
}

interface NodeThread extends Thread {
  on(event: string, listener: (value: unknown) => void): void;
}

interface NodeProcess {
  getBuiltinModule?(name: 'node:worker_threads'): {
    Worker: new (source: string, options: object) => NodeThread;
  };
}

/** A page says whether it is isolated, and may have Node's `process` too, as in Electron. */
const nodeThreads = () =>
  globalThis.crossOriginIsolated === undefined
    ? (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.('node:worker_threads')
    : undefined;

/** WebKitGTK isolates a page, and still has no shared memory. */
export function canShareMemory(): boolean {
  const isIsolated = globalThis.crossOriginIsolated && 'Worker' in globalThis;
  return typeof SharedArrayBuffer !== 'undefined' && (isIsolated || nodeThreads() !== undefined);
}

/** The `source` has a `port` to talk through. `onEnd` is given the cause, and may be called twice. */
export function startThread(
  source: string,
  onMessage: () => void,
  onEnd: (cause: string) => void,
): Thread {
  const threads = nodeThreads();
  if (threads) {
    const port = 'const port = process.getBuiltinModule("node:worker_threads").parentPort;';
    // The program's own flags may load hooks, which would only slow its start.
    const thread = new threads.Worker(port + source, { eval: true, execArgv: [] });
    thread.on('message', onMessage);
    thread.on('error', (error) => onEnd(String(error)));
    thread.on('exit', (code) => onEnd(`It ended with code ${code}.`));
    return thread;
  }
  const script = new Blob(['const port = self;', source], { type: 'text/javascript' });
  const url = URL.createObjectURL(script);
  const thread = new Worker(url);
  thread.onmessage = () => {
    URL.revokeObjectURL(url);
    onMessage();
  };
  thread.onerror = (event) => {
    event.preventDefault();
    onEnd(
      event.message ?? 'If the page has a content security policy, its worker-src needs blob:.',
    );
  };
  return thread;
}
