import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { posix } from 'node:path';

/** Bytes, or a file on disk, which is streamed. */
export type HubFile = Uint8Array | { path: string };

export interface TreeEntry {
  type: 'file' | 'directory';
  /** Git's SHA-1. For an LFS file that is the hash of its pointer, not of its content. */
  oid: string;
  size: number;
  path: string;
  lfs?: { oid: string; size: number; pointerSize: number };
}

const LFS = /\.(onnx|onnx_data[^/]*|litertlm)$/;

/** The bytes from `start` up to, and not including, `end`. */
export async function* readPart(file: HubFile, start: number, end: number): AsyncGenerator<Uint8Array> {
  if (start >= end) return;
  if (file instanceof Uint8Array) yield file.subarray(start, end);
  else yield* createReadStream(file.path, { start, end: end - 1, highWaterMark: 2 ** 20 });
}

export async function describeFile(path: string, file: HubFile): Promise<TreeEntry> {
  const size = file instanceof Uint8Array ? file.length : (await stat(file.path)).size;
  if (!LFS.test(path)) return { type: 'file', oid: await digest('sha1', `blob ${size}\0`, file, size), size, path };
  const oid = await digest('sha256', '', file, size);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${size}\n`;
  const lfs = { oid, size, pointerSize: pointer.length };
  return { type: 'file', oid: sha1(`blob ${pointer.length}\0${pointer}`), size, lfs, path };
}

/** An entry for each folder that these files are in. */
export function describeFolders(paths: string[]): TreeEntry[] {
  const parents = (path: string): string[] =>
    path.includes('/') ? [...parents(posix.dirname(path)), posix.dirname(path)] : [];
  return [...new Set(paths.flatMap(parents))].map((path) => ({ type: 'directory', oid: sha1(path), size: 0, path }));
}

function sha1(text: string): string {
  return createHash('sha1').update(text).digest('hex');
}

async function digest(algorithm: string, header: string, file: HubFile, size: number): Promise<string> {
  const hash = createHash(algorithm).update(header);
  for await (const chunk of readPart(file, 0, size)) hash.update(chunk);
  return hash.digest('hex');
}
