import type { IncomingMessage } from 'node:http';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';

export const MAX_BYTES: number = 1024 * 1024;

const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** At most `MAX_BYTES`, counted after decompression. */
export async function readBody(response: IncomingMessage): Promise<{ bytes: Buffer; isCut: boolean }> {
  const encoding = response.headers['content-encoding']?.trim().toLowerCase() || 'identity';
  const decompressor = DECOMPRESSORS.get(encoding)?.();
  if (!decompressor && encoding !== 'identity') throw new Error('The page is compressed in an unknown way.');
  const body: Readable = decompressor ? pipeline(response, decompressor, () => {}) : response;

  // Compressed data can go on for ever and give nothing. The margin is for what is on its way through.
  let received = 0;
  if (decompressor) {
    response.on('data', (chunk: Buffer) => {
      received += chunk.length;
      if (received > 2 * MAX_BYTES) body.destroy(new Error('Its compressed data does not end.'));
    });
  }

  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_BYTES) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(length, MAX_BYTES)), isCut: length > MAX_BYTES };
}
