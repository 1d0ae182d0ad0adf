// The first script of a Web Worker. It shares the editor's origin, with its cookies and storage, so it gives up all of that.
import { serve } from './serve';
import { poseAsShell } from './shell';

/** What stays, so that whatever a later browser adds goes too. */
const LANGUAGE = new Set(
  `globalThis undefined NaN Infinity isFinite isNaN parseFloat parseInt
  decodeURI decodeURIComponent encodeURI encodeURIComponent
  Object Function Array String Number Boolean BigInt Symbol Date RegExp Promise Proxy Reflect JSON Math Intl Iterator
  Map Set WeakMap WeakSet WeakRef FinalizationRegistry
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  ArrayBuffer SharedArrayBuffer DataView Atomics WebAssembly
  Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/),
);

function removePlatform(): void {
  for (let scope = globalThis; scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) if (!LANGUAGE.has(name)) Reflect.deleteProperty(scope, name);
  }
}

/** `import()` is syntax and cannot be removed, but without these and `eval` no new code can spell it. */
function removeCompilers(): void {
  function refuse(): never {
    throw new EvalError('Code cannot be made from text here.');
  }
  refuse.prototype = Function.prototype;
  for (const kind of [function () {}, async function () {}, function* () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(kind), 'constructor', { value: refuse });
  }
  Object.assign(globalThis, { Function: refuse });
}

const RANDOM_BYTES_PER_CALL = 65_536;
const getRandomValues = crypto.getRandomValues.bind(crypto);
const now = performance.now.bind(performance);
const handle = serve(postMessage.bind(globalThis));
addEventListener('message', ({ data }: MessageEvent<{ text: string; payload: Uint8Array[] }>) =>
  handle(data.text, data.payload),
);

removePlatform();
removeCompilers();
poseAsShell({
  now,
  fillRandomly(bytes) {
    for (let at = 0; at < bytes.length; at += RANDOM_BYTES_PER_CALL) {
      getRandomValues(bytes.subarray(at, at + RANDOM_BYTES_PER_CALL));
    }
  },
});
