import { lastCharacters, readableLine } from '../../core/readable-text';

/** Reads bytes that are not UTF-8. */
export type CodePage = (bytes: Uint8Array) => string;

const HEAD_BYTES = 256 * 1024;
const TAIL_BYTES = 512 * 1024;
/** Colours and progress frames take many bytes for each character that is left. */
const BYTES_PER_CHARACTER = 8;
const NEWLINE = 10;

/**
 * A command's output in a fixed amount of memory: its first bytes and its last. Text is made from whole lines and only
 * on demand, so a flood costs one copy, and it does not matter where a write ends.
 */
export class CommandOutput {
  /** Of all that was written. */
  byteCount: number = 0;
  /** Whether some line that was read is neither UTF-8 nor in a known code page. */
  isGarbled: boolean = false;
  private readonly head = new Uint8Array(HEAD_BYTES);
  private readonly ring = new Uint8Array(TAIL_BYTES);

  constructor(private readonly codePage?: CodePage) {}

  write(bytes: Uint8Array): void {
    if (this.byteCount < HEAD_BYTES) this.head.set(bytes.subarray(0, HEAD_BYTES - this.byteCount), this.byteCount);
    this.byteCount += bytes.length;
    const kept = bytes.subarray(-TAIL_BYTES);
    const at = (this.byteCount - kept.length) % TAIL_BYTES;
    this.ring.set(kept.subarray(0, TAIL_BYTES - at), at);
    this.ring.set(kept.subarray(TAIL_BYTES - at));
  }

  /** The end, for a live view. With `since`, a former `byteCount`, only what came later. */
  tail(characters: number, since = 0): string {
    const wanted = Math.max(characters * BYTES_PER_CHARACTER, 32 * 1024);
    const lines = this.linesOf(this.lastBytes(Math.min(wanted, this.byteCount - since)));
    const whole = fitting(lines.toReversed(), characters).toReversed();
    return whole.join('\n') || lastCharacters(lines.at(-1) ?? '', characters);
  }

  /** Once it has ended: all of it in about `characters`, or else its start and its end, which gets the larger share. */
  text(characters: number): string {
    const isWhole = this.byteCount <= TAIL_BYTES;
    const last = this.linesOf(this.lastBytes(TAIL_BYTES), true);
    if (isWhole && fitting(last, characters).length === last.length) return last.join('\n');
    const start = fitting(isWhole ? last : this.linesOf(this.head), characters / 3);
    const end = fitting(last.toReversed(), (characters * 2) / 3).toReversed();
    const gap = isWhole
      ? `[… ${last.length - start.length - end.length} lines left out …]`
      : `[… the middle of ${this.byteCount} bytes of output is left out …]`;
    return [...start, gap, ...end].join('\n');
  }

  /** Where the last run of line breaks begins, as a `byteCount`. Undefined if there is none near the end. */
  lastLineBreak(): number | undefined {
    const bytes = this.lastBytes(32 * 1024);
    let at = bytes.lastIndexOf(NEWLINE);
    while (at > 0 && bytes[at - 1] === NEWLINE) at--;
    return at < 0 ? undefined : this.byteCount - bytes.length + at;
  }

  private lastBytes(wanted: number): Uint8Array {
    const bytes = new Uint8Array(Math.max(Math.min(wanted, this.byteCount, TAIL_BYTES), 0));
    const at = (this.byteCount - bytes.length) % TAIL_BYTES;
    const first = this.ring.subarray(at, at + bytes.length);
    bytes.set(first);
    bytes.set(this.ring.subarray(0, bytes.length - first.length), first.length);
    // The cut may lie inside a character.
    const isCut = bytes.length < this.byteCount;
    return isCut
      ? bytes.subarray(
          Math.max(
            bytes.subarray(0, 4).findIndex((byte) => byte >> 6 !== 2),
            0,
          ),
        )
      : bytes;
  }

  private linesOf(bytes: Uint8Array, isComplete = false): string[] {
    const text =
      asUtf8(bytes, isComplete) ??
      splitLines(bytes)
        .map((line) => this.decode(line))
        .join('');
    const lines = text.split('\n').map(readableLine);
    return lines.slice(0, lines.findLastIndex(Boolean) + 1);
  }

  private decode(line: Uint8Array): string {
    const text = lenient.decode(line);
    if (!text.includes('\uFFFD')) return text;
    this.isGarbled ||= !this.codePage;
    return this.codePage?.(line) ?? text;
  }
}

const lenient = new TextDecoder();

/** Unless the bytes are complete, a character that is unfinished at their end is held back. */
function asUtf8(bytes: Uint8Array, isComplete: boolean): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: !isComplete });
  } catch {
    return undefined;
  }
}

/** Each keeps its line feed. */
function splitLines(bytes: Uint8Array): Uint8Array[] {
  const lines: Uint8Array[] = [];
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    lines.push(bytes.subarray(start, end));
    start = end;
  }
  return lines;
}

/** The first lines that fit in `characters`. */
function fitting(lines: string[], characters: number): string[] {
  let left = characters + 1;
  const count = lines.findIndex((line) => (left -= line.length + 1) < 0);
  return count < 0 ? lines : lines.slice(0, count);
}
