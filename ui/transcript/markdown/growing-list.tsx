import { memo, type ReactNode } from 'react';

const CHUNK_SIZE = 24;

interface GrowingListProps<Item> {
  items: Item[];
  /** Must keep its identity between renders. */
  draw(item: Item): ReactNode;
  /** Puts an element around each chunk. `start` is how many items come before it. */
  wrap?(items: ReactNode[], start: number): ReactNode;
}

/** Draws a list that changes at its end. Unchanged items are skipped, a whole chunk at a time. */
export function GrowingList<Item>({ items, ...drawing }: GrowingListProps<Item>): ReactNode {
  return Array.from({ length: Math.ceil(items.length / CHUNK_SIZE) }, (_, chunk) => (
    <Chunk
      key={chunk}
      start={chunk * CHUNK_SIZE}
      items={items.slice(chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE)}
      {...drawing}
    />
  ));
}

const Entry = memo(function Entry({ item, draw }: { item: unknown; draw(item: unknown): ReactNode }) {
  return draw(item);
});

const Chunk = memo(
  function Chunk({ items, start, draw, wrap }: GrowingListProps<unknown> & { start: number }) {
    const entries = items.map((item, position) => <Entry key={position} item={item} draw={draw} />);
    return wrap ? wrap(entries, start) : entries;
  },
  (before, after) =>
    before.draw === after.draw &&
    before.items.length === after.items.length &&
    before.items.every((item, position) => item === after.items[position]),
);
