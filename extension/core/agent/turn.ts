import type { Activity } from '../../../shared/chats';
import type { CompactionMode } from '../../../shared/compaction';
import type { NewEvent } from '../../../shared/events';
import type { Selection } from '../../../shared/models';
import type { Notice } from '../../../shared/notices';
import type { Decision } from '../../../shared/permissions';
import type { ContextSource } from '../context-source';
import type { ChatLog } from '../log/chat-log';
import type { Model, ModelLimits } from '../model';
import type { Progress, Question, Tool } from '../tool';
import type { Conversation } from './conversation';
import type { Permissions } from './permission';
import type { QuoteReader } from './quotes';

/** Runs when the model has answered. To ask it for more, a check records what it wants as context, and returns true. */
export type AnswerCheck = (turn: Turn) => Promise<boolean>;

/** Called before each request, once the other context is recorded, and when the model has answered for good. */
export type Lifecycle = (turn: Turn, moment: 'request' | 'answered') => Promise<void>;

/** What the window offers the agent. It is asked again at every step, since settings and trust can change. */
export interface Capabilities {
  /** None in an untrusted workspace, or without a folder. */
  tools: Tool[];
  contextSources: ContextSource[];
  answerChecks?: AnswerCheck[];
  lifecycle?: Lifecycle;
  /** Without it, no excerpt of another chat is sent. */
  quotes?: QuoteReader;
  userInstructions: string;
  /** In place of the usual one, and of `userInstructions`. */
  systemPrompt?: string;
  /** By default a result is bounded at 20,000 tokens. */
  results?: { isBounded: boolean; maxTokens: number };
  /** By default `automatic`. */
  compaction?: CompactionMode;
  /** For a call that the user makes, which has no model at hand. Throws when none is set up. */
  limitsOf?(selection: Selection): ModelLimits;
  /** Of the model that these are for. `forModel` sets them. */
  limits?: ModelLimits;
  /** What an embedded model starts with. By default `lite`. */
  localPrompt?: 'lite' | 'full';
  /** 0 is unlimited. */
  maxSteps: number;
  /** In US dollars a turn. 0 is unlimited. */
  maxSpend?: number;
}

/** A call that waits for the user. */
export interface Request extends Pick<Question, 'title' | 'checkAnswer'> {
  /** Puts the user's own text in place of one file of the proposal. */
  amend(file: number, text: string): Promise<void>;
}

/** Everything that the gate works with. */
export interface GateContext {
  chatId: string;
  conversation: Conversation;
  log: Pick<ChatLog, 'state' | 'blobs' | 'flush'>;
  permissions: Permissions;
  /** Aborts on Stop. */
  signal: AbortSignal;
  /** With only the tools that the chat's scope allows. */
  capabilities(): Promise<Capabilities>;
  /** Appends to the log, which updates the conversation and the transcript. */
  record(event: NewEvent): void;
  showProgress(row: number, progress: Progress): void;
  setActivity(activity: Activity): void;
  /** Waits for the user's answer on the call in `row`. */
  ask(row: number, request: Request): Promise<Decision>;
}

/** Everything that one run of the loop works with. */
export interface Turn extends GateContext {
  model: Model;
  /** The requests made so far. A turn shares this count with its subagents. */
  steps: { taken: number };
  /** For a subagent: the turn whose limits it shares. */
  parent?: Turn;
  /** The capabilities as they were when this step began. */
  offered?: Capabilities;
  /** Announced before the answer, when a check has found that the answer is not the whole story. */
  caveat?: string;
  /** Asks for a compaction before the next request, if that takes more than this share of the usable window. */
  compactAbove?: number;
  /** Adds a notice row. A turn shows the same notice once. */
  notify(notice: Notice): void;
  /** Tells the user that a dialog of the editor's waits for them. */
  callToDialog?(text: string): void;
  /** Records the messages that the user has sent to steer this turn. */
  admitSteering(): void;
  /** Waits, and rejects on Stop. */
  wait(milliseconds: number): Promise<void>;
}

export function isTurn(gate: GateContext): gate is Turn {
  return 'model' in gate;
}
