import { expect, it, vi } from 'vitest';
import { Ranking } from './ranking';

it('finds the oldest of 100,000 by a rare term, counts its common ones, and looks at few others', () => {
  const ranking = new Ranking();
  ranking.add('oldest', ['staging', 'port']);
  ranking.add('rare alone', ['staging', 'other']);
  for (let number = 0; number < 100_000; number++) ranking.add(number, number % 2 ? ['port', 'a'] : ['b', 'c']);
  const isWanted = vi.fn(() => true);
  expect(ranking.search(['port', 'staging', 'absent'], isWanted).slice(0, 3)).toMatchObject([
    { document: 'oldest', terms: ['staging', 'port'] },
    { document: 'rare alone', terms: ['staging'] },
    { document: 99_999, terms: ['port'] },
  ]);
  expect(isWanted.mock.calls.length).toBeLessThan(5000);
});

it('keeps a term that repeats many times with its own document', () => {
  const ranking = new Ranking();
  ranking.add('many', Array(50).fill('port'));
  ranking.add('none', ['other']);
  expect(ranking.search(['port'], () => true)).toMatchObject([{ document: 'many', terms: ['port'] }]);
});
