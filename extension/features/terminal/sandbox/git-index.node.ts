import { createHash } from 'node:crypto';

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const ASSUME_UNCHANGED = 0x8000;
const EXTENDED = 0x4000;

/**
 * A copy of a Git index in which the entries that `isCovered` are marked "assume unchanged", or undefined if it has
 * none. Git would otherwise report a hidden file as changed, and refuse to diff. Throws on a damaged index.
 */
export function markUnchanged(
  index: Buffer,
  hash: 'sha1' | 'sha256',
  isCovered: (name: string) => boolean,
): Buffer | undefined {
  const version = index.readUInt32BE(4);
  if (index.toString('latin1', 0, 4) !== 'DIRC' || version > 4) return undefined;
  const hashBytes = hash === 'sha1' ? 20 : 32;
  let copy: Buffer | undefined;
  let start = HEADER_BYTES;
  // One character a byte, since version 4 counts bytes of the name before.
  let name = '';
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flagsAt = start + STAT_BYTES + hashBytes;
    const flags = index.readUInt16BE(flagsAt);
    let at = flagsAt + (flags & EXTENDED ? 4 : 2);
    let dropped = name.length;
    if (version === 4) {
      dropped = index.readUInt8(at) & 0x7f;
      while (index.readUInt8(at++) & 0x80) dropped = ((dropped + 1) << 7) | (index.readUInt8(at) & 0x7f);
    }
    const end = index.indexOf(0, at);
    if (end < 0) throw new Error('The index is cut short.');
    name = name.slice(0, name.length - dropped) + index.toString('latin1', at, end);
    if (isCovered(/[\x80-\xff]/.test(name) ? Buffer.from(name, 'latin1').toString() : name)) {
      (copy ??= Buffer.from(index)).writeUInt16BE(flags | ASSUME_UNCHANGED, flagsAt);
    }
    start = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  if (!copy) return undefined;
  const checksumAt = copy.length - hashBytes;
  copy.set(createHash(hash).update(copy.subarray(0, checksumAt)).digest(), checksumAt);
  return copy;
}
