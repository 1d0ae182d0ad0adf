import type { Item } from './outline';

const PAGE = 20;

/** The index that a key moves to. Undefined for any other key. */
export function destinationOf(key: string, items: Item[], from: number): number | undefined {
  const within = (index: number) => Math.max(0, Math.min(index, items.length - 1));
  function seek(kind: Item['kind'], step: 1 | -1): number {
    for (let index = from + step; items[index]; index += step) if (items[index]!.kind === kind) return index;
    return from;
  }
  const { kind, file } = items[from]!;
  const moves: Record<string, () => number> = {
    ArrowDown: () => within(from + 1),
    ArrowUp: () => within(from - 1),
    ArrowLeft: () => (kind === 'file' ? from : seek(kind === 'line' ? 'hunk' : 'file', -1)),
    ArrowRight: () => (kind !== 'line' && items[from + 1]?.file === file ? from + 1 : from),
    PageDown: () => within(from + PAGE),
    PageUp: () => within(from - PAGE),
    Home: () => 0,
    End: () => items.length - 1,
    j: () => seek('hunk', 1),
    k: () => seek('hunk', -1),
    n: () => seek('file', 1),
    p: () => seek('file', -1),
  };
  return moves[key.length === 1 ? key.toLowerCase() : key]?.();
}
