/** Shares of the usable window. A request of more than `TRIGGER` is compacted, if the last checkpoint got below `REARM`. */
export const TRIGGER: number = 0.8;
export const REARM: number = 0.6;

/** How many of the user's complete turns stay as they are, if they fit. */
export const KEPT_TURNS: number = 4;

/** In estimated tokens. */
export interface Budgets {
  /** A request from this size on is due for a checkpoint. */
  trigger: number;
  /** The summary's request. */
  request: number;
  /** The recent messages that stay. */
  tail: number;
  /** The three parts of a checkpoint. */
  words: number;
  facts: number;
  summary: number;
}

export function budgetsFor(usable: number = Infinity): Budgets {
  const share = (part: number, most: number) => Math.min(Math.floor(usable * part), most);
  return {
    trigger: share(TRIGGER, Infinity),
    request: share(0.9, Infinity),
    tail: share(0.25, 15_000),
    words: share(0.15, 12_000),
    facts: share(0.08, 6000),
    summary: Math.max(share(0.06, 3000), 400),
  };
}
