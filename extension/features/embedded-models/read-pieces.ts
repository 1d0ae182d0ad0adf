import type { ModelFile } from '../../../shared/embedded';
import { Failure } from '../../core/failure';
import { fetchFrom, refusal } from './source';

/** Pieces end at multiples of this, so two windows that download one file at once store the same ones. */
const PIECE_BYTES: number = 4_000_000;

/** The rest of a file from `start`, in pieces. A server that ignores the range is read past that point. */
export async function* readPieces(
  url: string,
  { name, size }: ModelFile,
  start: number,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const { host } = new URL(url);
  const response = await fetchFrom(url, { headers: { range: `bytes=${start}-` }, signal });
  if (!response.ok || !response.body) throw refusal(response, url);
  const reader = response.body.getReader();
  let unread: Uint8Array = new Uint8Array();

  async function take(length: number): Promise<Uint8Array<ArrayBuffer>> {
    const piece = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      if (unread.length === 0) {
        const next = await reader.read().catch(() => undefined);
        signal.throwIfAborted();
        if (!next?.value) {
          const detail = 'What has arrived is kept, and Retry goes on from there.';
          throw new Failure(`The download of ${name} from ${host} was interrupted.`, { detail });
        }
        unread = next.value;
      }
      const part = unread.subarray(0, length - filled);
      piece.set(part, filled);
      filled += part.length;
      unread = unread.subarray(part.length);
    }
    return piece;
  }

  try {
    for (let offset = response.status === 206 ? start : 0; offset < size;) {
      const piece = await take(Math.min(PIECE_BYTES, (offset < start ? start : size) - offset));
      if (offset >= start) yield piece;
      offset += piece.length;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
