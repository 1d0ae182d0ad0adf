// The first script of a fresh `vm` context, which holds the language's own objects and nothing of Node.
import { serve } from './serve';
import { poseAsShell } from './shell';

/** The one way out. Only strings and numbers pass, in either direction. */
export type Outside = (service: 'now' | 'random' | 'post', argument?: string | number) => string | number | undefined;

export interface VmRealm {
  /** Room for the next part of a message's payload. */
  allocate(size: number): Uint8Array;
  receive(text: string): void;
}

// Node calls this hook with objects of its own realm.
Object.defineProperty(Error, 'prepareStackTrace', { value: undefined, writable: false, configurable: false });
Object.defineProperty(globalThis, 'Error', { value: Error, writable: false, configurable: false });
// Node answers these two, and rejects with errors of its own realm.
Reflect.deleteProperty(WebAssembly, 'compileStreaming');
Reflect.deleteProperty(WebAssembly, 'instantiateStreaming');

let outside: Outside;

const call: Outside = (service, argument) => {
  try {
    return outside(service, argument);
  } catch {
    // What was thrown belongs to the other realm, even if it is only a stack overflow.
    throw new Error(`The service "${service}" failed.`);
  }
};

poseAsShell({
  now: () => Number(call('now')),
  fillRandomly: (bytes) => bytes.set(Array.from(String(call('random', bytes.length)), (byte) => byte.charCodeAt(0))),
});

function connect(given: Outside): VmRealm {
  Reflect.deleteProperty(globalThis, 'connect');
  outside = given;
  const handle = serve((text) => void call('post', text));
  const payload: Uint8Array[] = [];
  return {
    allocate: (size) => (payload[payload.length] = new Uint8Array(size)),
    receive: (text) => handle(text, payload.splice(0)),
  };
}

Object.assign(globalThis, { connect });
