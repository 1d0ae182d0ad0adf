import type { HealthSection } from '../../shared/health';
import type { Selection } from '../../shared/models';
import type { View } from './views';

/** Where the user mends something. `setting` is a whole name, and `run` says whether it changed anything. */
export type HealthAction = { label: string } & (
  | { setting: string }
  | { dialog: string }
  | { command: string }
  | { run(): Promise<boolean> }
);

/** A failure always says what to do about it. */
export type Finding = { summary: string; action?: HealthAction } & (
  | { state: 'failed'; fix: string }
  | { state: 'passed' | 'inapplicable'; fix?: string }
);

/** It spends no tokens, asks the user nothing, and starts or contacts only what they have allowed. */
export interface HealthCheck {
  section: HealthSection;
  name: string;
  address?: string;
  /** What to do if it throws, or does not end in time. */
  fallbackFix?: string;
  run(signal: AbortSignal): Finding | Promise<Finding>;
}

export interface HealthContext {
  /** That of the chat which asked. */
  selection: Selection;
  view: View;
}
