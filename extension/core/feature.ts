import type { Attachment } from '../../shared/attachments';
import type { SlashCommandInfo } from '../../shared/chats';
import type { Handlers } from '../../shared/contract';
import type { QuoteReader } from './agent/quotes';
import type { AnswerCheck, GateContext, Lifecycle } from './agent/turn';
import type { ContextSource } from './context-source';
import type { HealthCheck, HealthContext } from './health';
import type { MachineFacts } from './machine-facts';
import type { Tool } from './tool';
import type { View } from './views';

/** A name may have two words, such as "search chat". It then outranks the command of its first word, which must exist. */
export interface SlashCommand extends SlashCommandInfo {
  /** `attachments` are those that a message would have carried. */
  run(call: { chatId: string; text: string; attachments?: Attachment[]; view: View }): unknown;
}

export interface HiddenTool {
  name: string;
  description: string;
  reason: string;
}

/** Tools that other programs provide, which come and go. */
export interface OutsideTools {
  /** Those known now, the same object for an unchanged tool. It is asked at every step, so it waits for no other program. */
  list(): Promise<Tool[]>;
  /** Those that the model is never offered. */
  hidden?(): Promise<HiddenTool[]>;
  /** For `/tools`: looks again, and may wait a little. */
  refresh?(): Promise<void>;
}

/** What one capability adds to the product. */
export interface Feature {
  /** A function is called once, when tools are first needed, which keeps their code out of the start-up. */
  tools?: Tool[] | (() => Promise<Tool[]>);
  outsideTools?: OutsideTools;
  answerChecks?: AnswerCheck[];
  contextSources?: ContextSource[];
  lifecycle?: Lifecycle;
  quotes?: QuoteReader;
  /** Takes the place of the loop in a chat that is routed to another agent. */
  answerRouted?(gate: GateContext): Promise<string>;
  /** For the user to attach. */
  facts?: MachineFacts;
  /** For `/diagnose`. It only lists them. */
  healthChecks?(context: HealthContext): Promise<HealthCheck[]>;
  slashCommands?: SlashCommand[];
  /** Those that come and go. A name of `slashCommands` outranks them. */
  liveSlashCommands?(): SlashCommand[];
  handlers?: Handlers<View>;
  /** By their ids in the manifest. */
  commands?: Record<string, (...args: unknown[]) => unknown>;
  /** The window is closing, so what is held back should leave now. */
  flush?(): Promise<void>;
  disposables?: { dispose(): unknown }[];
}
