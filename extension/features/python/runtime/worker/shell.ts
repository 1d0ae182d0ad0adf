interface Machine {
  now(): number;
  fillRandomly(bytes: Uint8Array<ArrayBuffer>): void;
}

const ignore = (): void => {};

/** Pyodide's loader reads these by name. */
export const runtimeFiles: Map<string, Uint8Array> = new Map();

/**
 * Gives a realm that has only the language what Pyodide needs. It then takes it for a bare JavaScript shell, and so chooses
 * none of its code that fetches, imports or calls Node.
 */
export function poseAsShell({ now, fillRandomly }: Machine): void {
  Object.assign(globalThis, {
    read: ignore,
    load: ignore,
    readbuffer: (path: string) => runtimeFiles.get(path.slice(1)),
    // In a shell Emscripten would start a program for random bytes. These two make it ask `crypto`.
    WorkerGlobalScope: class {},
    self: { location: { href: '' } },
    crypto: {
      getRandomValues: ({ buffer, byteOffset, byteLength }: ArrayBufferView<ArrayBuffer>) =>
        fillRandomly(new Uint8Array(buffer, byteOffset, byteLength)),
    },
    performance: { now },
    console: { log: ignore, info: ignore, debug: ignore, warn: ignore, error: ignore },
    // Python has an event loop of its own, so nothing runs between two operations.
    setTimeout: ignore,
    clearTimeout: ignore,
  });
}

let waitingRoom: Int32Array | undefined;

/** In a browser that shares no memory there is nothing to wait on, and it spins. */
export function pause(milliseconds: number): void {
  const until = performance.now() + milliseconds;
  try {
    waitingRoom ??= new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
    Atomics.wait(waitingRoom, 0, 0, milliseconds);
  } catch {
    while (performance.now() < until);
  }
}
