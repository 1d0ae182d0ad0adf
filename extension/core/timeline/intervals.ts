import type { CommandCardData } from '../../../shared/commands';
import type { CallOutcome, EventOf, PricedUsage, ReplyOutcome } from '../../../shared/events';

/** In milliseconds since 1970. An interval lies within its parent, and its siblings may overlap it. */
interface Extent {
  start: number;
  end: number;
}

/** From a message to its answer. Its children are its steps, and what Outrigger or the user called outside one. */
export interface TurnInterval extends Extent {
  kind: 'turn';
  /** The rows that it spans, from that of its message. `end` is the first one after it. */
  rows: { start: number; end: number };
  outcome: 'completed' | 'paused' | 'stopped' | 'failed' | 'interrupted' | 'running';
  /** The title of the notice that it ended with. */
  cause?: string;
  children: (StepInterval | ModelInterval | ToolInterval)[];
}

/** One request, with its retries and the calls of its reply. */
export interface StepInterval extends Extent {
  kind: 'step';
  /** From 1. */
  number: number;
  children: (ModelInterval | RetryInterval | ToolInterval)[];
}

/** One attempt at a request. */
export interface ModelInterval extends Extent {
  kind: 'model';
  outcome: ReplyOutcome | 'running';
  /** Absent for the chat's own requests. */
  by?: EventOf<'spent'>['by'];
  /** Of its reply, if that had text. */
  row?: number;
  /** When its first text or reasoning came. */
  firstTextAt?: number;
  usage: PricedUsage;
  /** The protocol, and the model's id on the wire. */
  provider?: string;
  model?: string;
  /** Why it failed. */
  cause?: string;
}

/** The wait between two attempts. */
interface RetryInterval extends Extent {
  kind: 'retry';
  /** The one that follows, from 2. */
  attempt: number;
  cause?: string;
}

/** A call, without the time that it queued behind others. A subagent's requests and calls are its children. */
export interface ToolInterval extends Extent {
  kind: 'tool';
  /** Absent for a subagent's call. */
  row?: number;
  /** `group/name`. */
  tool: string;
  /** No tool had this name, so it is only what the model wrote. */
  isUnknown?: boolean;
  callId: string;
  title: string;
  outcome: CallOutcome | 'running';
  madeBy: 'model' | 'user' | 'outrigger' | 'subagent';
  allowedBy?: 'auto' | 'rule';
  /** Estimates of what it adds to the context. */
  argumentTokens?: number;
  resultTokens?: number;
  children: (ApprovalInterval | TerminalInterval | ModelInterval | RetryInterval | ToolInterval)[];
}

/** A wait for the user, to approve a call or to answer its question. */
export interface ApprovalInterval extends Extent {
  kind: 'approval';
  outcome: 'allowed' | 'denied' | 'unanswered';
}

/** The process of a command. */
interface TerminalInterval extends Extent, Pick<CommandCardData, 'sandbox' | 'exitCode' | 'endedBy'> {
  kind: 'terminal';
}

export type Interval =
  | TurnInterval
  | StepInterval
  | ModelInterval
  | RetryInterval
  | ToolInterval
  | ApprovalInterval
  | TerminalInterval;

export function childrenOf(interval: Interval): Interval[] {
  return 'children' in interval ? interval.children : [];
}

/** The interval and all within it, each parent before its children. */
export function flatten(interval: Interval): Interval[] {
  return [interval, ...childrenOf(interval).flatMap(flatten)];
}
