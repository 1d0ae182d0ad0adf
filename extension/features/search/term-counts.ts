import { termsOf } from '../../core/search/terms';
import type { Pace } from '../../core/workspace/pace';

/**
 * A file's terms in four bytes each, sorted: a 28-bit hash, and then how often it occurs. An inverted index of a large
 * repository takes far more memory. Two terms with one hash cost only a wasted read, as results come from the text.
 */
export type TermCounts = Uint32Array;

const COUNT_BITS = 4;
const MAX_COUNT = 2 ** COUNT_BITS - 1;
const PATH_WEIGHT = 4;
const SLICE_CHARACTERS = 4096;
const WORD_SLOTS = 2 ** 15;
const IS_WORD_CODE = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

export function hashOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < term.length; index++) hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  return hash >>> COUNT_BITS;
}

export function countIn(counts: TermCounts, hash: number): number {
  let [low, high] = [0, counts.length - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    const found = counts[middle]! >>> COUNT_BITS;
    if (found === hash) return counts[middle]! & MAX_COUNT;
    if (found < hash) low = middle + 1;
    else high = middle - 1;
  }
  return 0;
}

/** Splitting a word is slow and most words recur, so it remembers the latest ones, by hash: a string could pin its file. */
export class TermCounter {
  private readonly wordHashes = new Int32Array(WORD_SLOTS);
  private readonly wordTerms: (number[] | undefined)[] = Array.from({ length: WORD_SLOTS });

  async count(path: string, text: string, pace: Pace): Promise<TermCounts> {
    const counts = new Map<number, number>();
    this.scan(path, 0, path.length, counts, PATH_WEIGHT);
    for (let start = 0; start < text.length;) {
      if (pace.isDue()) await pace.rest();
      start = this.scan(text, start, start + SLICE_CHARACTERS, counts, 1);
    }
    const packed = new Uint32Array(counts.size);
    let index = 0;
    counts.forEach((count, hash) => (packed[index++] = (hash << COUNT_BITS) | Math.min(count, MAX_COUNT)));
    return packed.sort();
  }

  /** Counts the words that start before `until`, and returns where it stopped. */
  private scan(text: string, from: number, until: number, counts: Map<number, number>, weight: number): number {
    let index = from;
    for (; index < until && index < text.length; index++) {
      const start = index;
      const end = Math.min(text.length, start + SLICE_CHARACTERS);
      let hash = 0x811c9dc5;
      for (; index < end; index++) {
        const code = text.charCodeAt(index);
        if (code < 128 && !IS_WORD_CODE[code]) break;
        hash = Math.imul(hash ^ code, 0x01000193);
      }
      if (index === start) continue;
      const slot = (hash ^ (hash >>> 15)) & (WORD_SLOTS - 1);
      let terms = this.wordHashes[slot] === hash ? this.wordTerms[slot] : undefined;
      if (!terms) {
        terms = termsOf(text.slice(start, index)).map(hashOf);
        this.wordTerms[slot] = terms.length < 32 ? terms : undefined;
        this.wordHashes[slot] = hash;
      }
      for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + weight);
    }
    return index;
  }
}
