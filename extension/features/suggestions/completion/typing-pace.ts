/** A longer gap is a stop, and says nothing of the pace. */
const LONGEST_WAIT_MS = 1000;
/** Enough to keep the pause before a long word in mind until the one after it. */
const REMEMBERED_GAPS = 24;
const MARGIN = 1.3;

/** Tells a pause from the gaps between one typist's keys, which a fixed delay cannot do for both quick and slow ones. */
export class TypingPace {
  private gaps: number[] = [];
  private lastKeyAt = -Infinity;

  noteKey(): void {
    const gap = Date.now() - this.lastKeyAt;
    this.lastKeyAt = Date.now();
    if (gap < LONGEST_WAIT_MS) this.gaps = [...this.gaps, gap].slice(-REMEMBERED_GAPS);
  }

  waitMs(leastMs: number): number {
    return Math.max(leastMs, Math.min(MARGIN * Math.max(0, ...this.gaps), LONGEST_WAIT_MS));
  }
}
