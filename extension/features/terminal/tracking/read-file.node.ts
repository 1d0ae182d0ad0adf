import * as fs from 'node:fs';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { isLikelySecret } from '../../../core/workspace/secrets';
import type { FileNode, Lack, Limits } from './snapshot';

const [open, read] = [promisify(fs.open), promisify(fs.read)];
/** A link or a pipe may have taken the file's place since it was seen. */
const FLAGS = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;
const OPENING_BYTES = 4000;

/** A file's bytes, or why they may not be kept. A secret that its name gives away is not even opened. */
export async function readToKeep(path: string, { size, lack }: FileNode, limits: Limits): Promise<Buffer | Lack> {
  if (lack) return lack;
  if (isLikelySecret(basename(path), '')) return 'secret';
  if (size > limits.fileBytes) return 'large';
  const bytes = await readExactly(path, size).catch(() => undefined);
  if (!bytes) return 'unreadable';
  return isLikelySecret('', bytes.toString('latin1', 0, OPENING_BYTES)) ? 'secret' : bytes;
}

/** Undefined when the file no longer has that size. */
async function readExactly(path: string, size: number): Promise<Buffer | undefined> {
  const file = await open(path, FLAGS);
  try {
    const buffer = Buffer.allocUnsafe(size + 1);
    const { bytesRead } = await read(file, buffer, 0, size + 1, 0);
    return bytesRead === size ? buffer.subarray(0, size) : undefined;
  } finally {
    fs.closeSync(file);
  }
}
