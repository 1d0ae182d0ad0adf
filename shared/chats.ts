import type { Attachment } from './attachments';
import type { PlanState, Selection, Strategy } from './models';
import type { RowRange } from './rows';

/** The text of a long edit, as far as the model has written it. */
export interface EditPreview {
  path?: string;
  lineCount: number;
  /** The last few, each cut to a bounded length. */
  lines: string[];
}

export const PREVIEW_LINES: number = 12;

/** What a chat is doing. `elsewhere` means that another window is running it, and `read-only` that a later release saved it. */
export type Activity =
  | { kind: 'idle' | 'preparing' | 'requesting' | 'streaming' | 'tools' | 'elsewhere' | 'read-only' }
  | { kind: 'approval' | 'question' }
  | { kind: 'compacting' }
  /** A model in the window is getting ready to answer. `amount` says how far it is. */
  | { kind: 'loading'; stage: string; amount?: string }
  /** The model is writing a call, to the tool that has this name on the wire. */
  | { kind: 'calling'; name: string }
  | ({ kind: 'writing' } & EditPreview)
  | { kind: 'retrying'; attempt: number; attempts: number; seconds: number; cause: string };

/** Why a request is refused while the activity is `elsewhere`. */
export const ACTIVE_ELSEWHERE: string = 'This chat is active in another window. Try again when it has finished there.';

export interface QueuedPreview {
  id: string;
  /** Its start, on one line. */
  text: string;
  /** It joins the running turn at its next step, rather than wait for its end. */
  steers: boolean;
  attachments?: Attachment[];
}

export interface ChatStatus {
  id: string;
  title: string;
  selection: Selection;
  /** The name of the active skill. */
  skill?: string;
  activity: Activity;
  /** How long the turn had run when this was posted. Not a time of day, since a remote's clock may differ from the page's. */
  elapsedMs?: number;
  plan?: PlanState;
  /** The last row, if that is a whole reply that came where a plan was due. */
  planReply?: number;
  /** The rows that an edit or a regeneration set aside. The model no longer gets them. */
  replaced: RowRange[];
  /** Oldest first. They wait for the user once a turn has been stopped, has failed or was interrupted. */
  queue: QueuedPreview[];
  /** Set while the chat cannot be saved. */
  storageProblem?: string;
}

export interface ChatSummary {
  id: string;
  title: string;
  updatedAt: number;
  activity: Activity['kind'];
}

/** A chat that holds the text searched for, and the latest place where it does. */
export interface ChatMatch {
  chatId: string;
  row: number;
  excerpt: string;
}

/** Something to tell the user once. A restored chat gives none. */
export interface Attention {
  chatId: string;
  chatTitle: string;
  /** `pause` waits for Continue, and `dialog` for an answer in one of the editor's own. */
  kind: 'reply' | 'approval' | 'question' | 'pause' | 'dialog' | 'error' | 'stop';
  /** The start of the reply's Markdown, the title of the call, or the cause. */
  text: string;
}

export interface SlashCommandInfo {
  /** Without the slash. */
  name: string;
  description: string;
  /** Such as "[name]". */
  argumentHint?: string;
  /** The text after it goes out as a message, and takes the attachments along. A name alone is no message. */
  sendsText?: boolean | 'after-a-name';
}

/** Whether this command, with this text after it, sends a message. */
export function sendsMessage({ sendsText }: SlashCommandInfo, text: string): boolean {
  return sendsText === 'after-a-name' ? /\S\s+\S/.test(text) : sendsText === true && text !== '';
}

/** What the UI needs to know of the window and its settings. */
export interface Environment {
  sendKey: 'enter' | 'ctrl+enter';
  audioNotifications?: boolean;
  showTokenCounts?: boolean;
  /** For a chat that has none of its own yet. */
  strategy?: Strategy;
  /** Why the agent has no tools here. */
  toolsUnavailable?: 'untrusted' | 'no-folder';
  slashCommands: SlashCommandInfo[];
}

/** True while this window runs a turn, so that Stop applies and Send does not. */
export function isRunning({ kind }: Activity): boolean {
  return kind !== 'idle' && kind !== 'elsewhere' && kind !== 'read-only';
}

/** True while a call waits for the user. */
export function waitsForUser({ kind }: Activity | Attention): boolean {
  return kind === 'approval' || kind === 'question';
}

/** True while the chat's next step is a plan, and only Proceed leads to changes. */
export function awaitsPlan({ mode = 'agent', strategy }: Selection, plan: PlanState | undefined): boolean {
  return mode === 'plan' || (mode === 'agent' && strategy === 'planning' && !plan?.isApproved);
}
