import type { Row } from '../../../shared/rows';

/** Costs are in characters of Markdown. */
const TASK_BUDGET = 2400;
const ROW_COST = 300;

/**
 * Spreads the mounting of many rows over short tasks. The function returned says whether one more row fits in this
 * task; the first always does. `onRenewed` is called in the next one.
 */
export function createMountBudget(onRenewed: () => void): (row: Row) => boolean {
  let spent = 0;

  function renew(): void {
    spent = 0;
    onRenewed();
  }

  return (row) => {
    if (spent === 0) setTimeout(renew);
    const isFirst = spent === 0;
    spent += ROW_COST + (row.kind === 'reply' ? row.answer.length : 0);
    return isFirst || spent <= TASK_BUDGET;
  };
}
