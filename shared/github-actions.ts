/** The data of an Actions card. What is too large to travel with a row is in a blob, as JSON. */
export type Carried<Data> = { inline: Data } | { blob: string };

/** The stretch of a long line that is kept. Columns are inclusive and start at 1, and all count UTF-16 units. */
interface LineWindow {
  startColumn: number;
  endColumn: number;
  omittedBefore: number;
  omittedAfter: number;
}

export interface LogLine {
  number: number;
  text: string;
  window?: LineWindow;
  /** Where in `text` the first match starts and ends. */
  match?: [number, number];
  /** The runner marked it as an error. */
  isError?: boolean;
}

/** `state` is the conclusion of what has ended, and otherwise its status, in GitHub's words: `failure`, `queued`. */
export interface Stateful {
  state: string;
}

export interface RunSummary extends Stateful {
  id: number;
  attempt: number;
  workflow: string;
  title: string;
  branch?: string;
  commit: string;
  event: string;
  createdAt: string;
  url: string;
}

export interface JobSummary extends Stateful {
  id: number;
  name: string;
  url: string;
  failedSteps: (Stateful & { number: number; name: string })[];
  /** The log around the failure, or no lines and a note that says why. */
  excerpt?: { lines: LogLine[]; note?: string };
}

export interface RunsCardData {
  runs: RunSummary[];
  notes: string[];
}

export interface RunCardData {
  repository: string;
  run: RunSummary;
  latestAttempt: number;
  jobs: JobSummary[];
  notes: string[];
}

export interface LogCardData {
  repository: string;
  runId: number;
  attempt?: number;
  commit: string;
  job: JobSummary;
  lines: LogLine[];
  notes: string[];
}

const FAILURES = new Set(['failure', 'timed_out', 'startup_failure']);

export function hasFailed({ state }: Stateful): boolean {
  return FAILURES.has(state);
}
