import { expect, it } from 'vitest';
import { RecentlyUsed } from './recently-used';

it.each([
  ['the most that it may', 'a b c d a e f', 'c d a e f'],
  ['what fits', 'aaaaaaa b c d e', 'b c d e'],
  ['the last three, however large', 'a bbbbbbbbbbbb cccccccccccc d', 'bbbbbbbbbbbb cccccccccccc d'],
])('keeps %s', (_, used, kept) => {
  const values = new RecentlyUsed({ most: 5, size: 10, sizeOf: (value: string) => value.length }, (key) => key);
  for (const key of used.split(' ')) values.get(key);
  expect([...values.kept.keys()].join(' ')).toBe(kept);
});

it('counts what a value has gained since it was given out', () => {
  const values = new RecentlyUsed<number[]>({ most: 5, size: 2, sizeOf: ({ length }) => length }, () => []);
  const [first] = ['a', 'b', 'c', 'd'].map((key) => values.get(key));
  first.push(1, 2, 3);
  values.get('d');
  expect([...values.kept.keys()]).toEqual(['b', 'c', 'd']);
});
