import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChange, type Row, type RowBatch, type RowChange, type RowPage } from '../../../shared/rows';
import { keepOnly, noRows, receiveBatch, receivePage, rowAt, type HeldRows } from './held-rows';

const reply: Row = { kind: 'reply', answer: '', reasoning: '', state: 'streaming' };
const add = (index: number): RowChange => ({ op: 'set', index, row: reply });
const say = (index: number, text: string): RowChange => ({ op: 'append', index, channel: 'answer', text });

/** The host's side: a batch for each list of changes, and the true rows after each. */
function record(frames: RowChange[][]) {
  const truth: Row[][] = [[]];
  const batches = frames.map((changes, position): RowBatch => {
    const rows = [...truth[position]];
    for (const change of changes) rows[change.index] = applyChange(rows[change.index], change);
    truth.push(rows);
    return { chatId: 'chat', sequence: position + 1, rowCount: rows.length, changes };
  });
  const page = (sequence: number, start = 0): RowPage => {
    return { sequence, rowCount: truth[sequence].length, start, rows: truth[sequence].slice(start) };
  };
  return { truth, batches, page };
}

const receive = (held: HeldRows, message: RowBatch | RowPage) =>
  'changes' in message ? receiveBatch(held, message) : receivePage(held, message);

const orders = <Item>(items: Item[]): Item[][] =>
  items.length <= 1
    ? [items]
    : items.flatMap((item, position) => orders(items.toSpliced(position, 1)).map((rest) => [item, ...rest]));

const isTrue = (held: HeldRows, truth: Row[][]) =>
  held.rowCount === truth[held.sequence].length &&
  [...held.current].every(([index, row]) => JSON.stringify(row) === JSON.stringify(truth[held.sequence][index]));

const { truth, batches, page } = record([[add(0)], [say(0, 'a')], [say(0, 'b'), add(1)], [say(1, 'c'), say(0, 'd')]]);

test('a current row is right under every order of arrival, and one more page makes all of them current', () => {
  for (const order of orders([...batches, page(1), page(2), page(3, 1)])) {
    let held = noRows;
    const states = order.map((message) => (held = receive(held, message)));
    expect(states.find((state) => !isTrue(state, truth))).toBeUndefined();
    expect(receivePage(held, page(4)).current).toEqual(new Map(truth[4].entries()));
  }
});

test('lost and repeated messages never make a current row wrong', () => {
  const messages = [...batches, ...[0, 1, 2, 3, 4].flatMap((sequence) => [page(sequence), page(sequence, 1)])];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...messages), { minLength: 1 }), (arrivals) =>
      isTrue(arrivals.reduce(receive, noRows), truth),
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('a page that batches overtook is brought up to date without asking again', () => {
  const held = [batches[1], batches[2], batches[3], page(1)].reduce(receive, noRows);
  expect(held.current.get(0)).toMatchObject({ answer: 'abd' });
});

test('after a gap a row stays on screen, but counts as missing', () => {
  const held = [page(2), batches[3]].reduce(receive, noRows);
  expect(rowAt(held, 0)).toMatchObject({ answer: 'a' });
  expect(held.current.has(0)).toBe(false);
});

test('a change to a row that was let go is ignored', () => {
  const held = keepOnly(receivePage(noRows, page(3)), (index) => index === 1);
  expect([...receiveBatch(held, batches[3]).current]).toEqual([[1, truth[4][1]]]);
});
