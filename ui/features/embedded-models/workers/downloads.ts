import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { DownloadCalls, ModelFile } from '../../../../shared/embedded';
import { serve } from './serve';
import { discard, folderSizes, holdingsOf, putPiece, putSeal, readFile } from './store';

const SLICE_BYTES = 16_000_000;

/** The smallest module that holds a relaxed SIMD instruction. */
const RELAXED_SIMD = Uint8Array.from(atob('AGFzbQEAAAABBQFgAAF7AwIBAAoPAQ0AQQH9D0EC/Q/9gAIL'), (byte) =>
  byte.charCodeAt(0),
);

serve<DownloadCalls>({
  probe: async () => ({
    hasWebGpu: Boolean(await navigator.gpu?.requestAdapter().catch(() => null)),
    hasRelaxedSimd: WebAssembly.validate(RELAXED_SIMD),
    hasJspi: 'Suspending' in WebAssembly,
  }),
  inspect: ({ folder }) => holdingsOf(folder),
  append: ({ folder, name, offset, bytes }) => putPiece(folder, name, offset, new Blob([bytes])),
  discard: ({ folder }) => discard(folder),
  list: folderSizes,

  async seal({ folder, files }, { tell }) {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    const count = (bytes: number) => tell({ type: 'progress', done: (done += bytes), total });
    const damaged: string[] = [];
    for (const file of files) {
      if (await isIntact(await readFile(folder, file.name), file, count)) continue;
      damaged.push(file.name);
      await discard(folder, file.name);
    }
    if (damaged.length === 0) await putSeal(folder, files);
    return damaged;
  },
});

// The browser's own digest takes only a whole buffer, and a model may not fit in one.
async function isIntact(bytes: Blob, { size, hash }: ModelFile, count: (bytes: number) => void): Promise<boolean> {
  if (bytes.size !== size || !hash) return bytes.size === size;
  const digest = hash.kind === 'git' ? sha1.create().update(utf8ToBytes(`blob ${size}\0`)) : sha256.create();
  for (let start = 0; start < size; start += SLICE_BYTES) {
    const slice = new Uint8Array(await bytes.slice(start, start + SLICE_BYTES).arrayBuffer());
    digest.update(slice);
    count(slice.length);
  }
  return bytesToHex(digest.digest()) === hash.hex;
}
