import { createStore, type StoreApi } from 'zustand';
import { messageOf } from '../../../shared/errors';
import type { RowMatches } from '../../../shared/rows';
import { rpc } from '../../shell/rpc';
import type { View } from '../view';

/** One occurrence: the `nth` from the top of its row, counted from zero. */
export interface Match {
  row: number;
  nth: number;
}

export interface Results extends RowMatches {
  query: string;
  /** The chat's last batch when it was searched. */
  sequence?: number;
  current?: Match;
}

/** Matches are counted from the newest, so their numbers stand when older ones are fetched. */
export interface Search {
  store: StoreApi<{ results?: Results; problem?: string }>;
  /** Starts at the nearest match that is not below the view. An empty query ends the search. */
  find(query: string): Promise<void>;
  /** Moves to an earlier match (1) or a later one (-1), and wraps around. */
  step(query: string, direction: 1 | -1): Promise<void>;
}

export function createSearch({ chatId, rows, viewport }: View): Search {
  const store: Search['store'] = createStore(() => ({}));
  let running: { query: string } | undefined;

  async function fetchResults(query: string, earlier?: Results): Promise<Results> {
    const { sequence } = earlier ?? rows.store.getState();
    const found = await rpc.request('chat/find', { chatId, query, before: earlier?.matches.at(-1)?.row });
    return { query, sequence, hasMore: found.hasMore, matches: [...(earlier?.matches ?? []), ...found.matches] };
  }

  /** The host ends a search when a newer one starts. Neither its error nor its results matter then. */
  async function run(query: string, work: () => Promise<Results | undefined>): Promise<void> {
    const own = (running = { query });
    const outcome = await work().then(
      (results) => ({ results }),
      (error: unknown) => ({ problem: messageOf(error) }),
    );
    if (running !== own) return;
    running = undefined;
    store.setState(outcome, true);
  }

  function find(query: string): Promise<void> {
    return run(query, async () => {
      if (!query) return undefined;
      const results = await fetchResults(query);
      const lowest = Math.max(viewport.rowsInView().last, viewport.readingRow());
      const nearest = results.matches.find(({ row }) => row <= lowest) ?? results.matches[0];
      return { ...results, current: nearest && { row: nearest.row, nth: nearest.count - 1 } };
    });
  }

  async function step(query: string, direction: 1 | -1): Promise<void> {
    if (running?.query === query) return;
    const shown = store.getState().results;
    const current = shown?.query === query ? shown.current : undefined;
    if (!shown || !current) return find(query);
    return run(query, async () => {
      let results = shown.sequence === rows.store.getState().sequence ? shown : await fetchResults(query);
      while (results.hasMore && current.row <= results.matches.at(-1)!.row)
        results = await fetchResults(query, results);
      const total = countOf(results);
      return { ...results, current: matchAt(results, (positionOf(results, current) + direction + total) % total) };
    });
  }

  return { store, find, step };
}

export function countOf({ matches }: Pick<RowMatches, 'matches'>): number {
  return matches.reduce((sum, { count }) => sum + count, 0);
}

/** How many matches are newer than this one. */
export function positionOf({ matches }: RowMatches, match: Match): number {
  return countOf({ matches: matches.filter(({ row }) => row >= match.row) }) - 1 - match.nth;
}

function matchAt({ matches }: RowMatches, position: number): Match | undefined {
  let passed = 0;
  for (const { row, count } of matches) {
    passed += count;
    if (position < passed) return { row, nth: passed - 1 - position };
  }
  return undefined;
}
