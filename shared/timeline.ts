/** What a moment of a turn went to. Where several are under way, the first of these has it. */
export const LANES = ['user', 'model', 'retry', 'tool'] as const;
export type Lane = (typeof LANES)[number];

/** In milliseconds from the turn's start. The pause before Continue or Retry is taken out. */
export interface Stretch {
  lane: Lane;
  start: number;
  end: number;
}

/** A figure that is absent was not reported. */
export interface TokenCounts {
  /** All input, cached or not. */
  input?: number;
  cached?: number;
  output?: number;
  /** An estimate of what calls gave back. Each later request has it among its input. */
  results?: number;
}

/** A request, a call, or a wait between two attempts. */
export interface TimelineEntry extends Stretch {
  label: string;
  /** A subagent's, within the call above it. */
  isNested?: boolean;
  /** Absent when it ended well. */
  state?: 'running' | 'failed' | 'denied' | 'stopped' | 'cut off';
  cause?: string;
  /** A call's waits for the user. */
  waits: Stretch[];
  firstTextAfter?: number;
  tokens: TokenCounts;
}

export interface TurnTimeline {
  /** Of its message, and of those of the turns on either side. */
  row: number;
  previous?: number;
  next?: number;
  /** The message's start. */
  message: string;
  outcome: 'completed' | 'paused' | 'stopped' | 'failed' | 'interrupted' | 'running';
  milliseconds: number;
  steps: number;
  /** In order, and without overlap. What lies between them is Outrigger's own work. */
  stretches: Stretch[];
  entries: TimelineEntry[];
  tokens: TokenCounts;
  /** The requests that ended without a full report of their tokens. */
  unreported: number;
}
