import { test } from '@playwright/test';

const RUNS = Number(process.env.OUTRIGGER_BENCH_RUNS ?? 5);

export type Unit = '×' | '%' | 'ms' | 'KB' | 'MB' | 'tokens' | 'tokens/s';

export interface Figure {
  measure: string;
  unit: Unit;
  /** The most that meets the target. Absent for a figure that is only reported. */
  limit?: number;
  /** One for each run. */
  values: number[];
  /** What the values were made of. */
  detail?: string;
}

export async function repeat<Run>(run: (index: number) => Promise<Run>): Promise<Run[]> {
  const runs: Run[] = [];
  while (runs.length < RUNS) runs.push(await run(runs.length));
  return runs;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export function format(value: number, unit: Unit): string {
  const digits = unit === '×' ? 2 : Number(Math.abs(value) < 100);
  return `${Number(value.toFixed(digits)).toLocaleString('en')}${'×%'.includes(unit) ? '' : ' '}${unit}`;
}

export function report(figure: Figure): void {
  test.info().annotations.push({ type: 'figure', description: JSON.stringify(figure) });
}

/** Each pair is from one run. */
export function reportRatio(measure: string, unit: Unit, pairs: [number, number][], limit?: number): void {
  report({ measure, unit: '×', limit, values: pairs.map(([a, b]) => a / b), detail: describePairs(pairs, unit) });
}

export function describePairs(pairs: [number, number][], unit: Unit): string {
  return [0, 1].map((side) => format(median(pairs.map((pair) => pair[side]!)), unit)).join(' against ');
}

export function reportLongest(activity: string, times: { longestTask: number }[]): void {
  const values = times.map(({ longestTask }) => longestTask);
  const detail = `worst run ${format(Math.max(...values), 'ms')}`;
  report({ measure: `Longest task while ${activity}`, unit: 'ms', limit: 50, values, detail });
}
