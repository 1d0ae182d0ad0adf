import type { Attachment } from '../../shared/attachments';
import type { ContextLabel } from '../../shared/context-label';
import type { Quote } from '../../shared/events';
import type { StoredImage } from '../../shared/images';
import type { Scope } from '../../shared/permissions';
import type { ModelLimits } from './model';

export interface ContextQuery {
  chatId: string;
  /** Absent for the workspace. */
  scope?: Scope;
  hasTools: boolean;
  /** The model has the lite prompt, where every word counts. Naming a tool adds it to the request. */
  isLite?: boolean;
  /** Those of the message being sent. Empty once the model has been given them. */
  attachments: Attachment[];
  /** The URIs of the files that the chat has attached, read or written. */
  files: string[];
  /** The user's message, until the model has answered it. */
  question?: string;
  /** The first row that the model still gets. */
  contextFrom: number;
  limits: ModelLimits;
  /** The keys that the model has been given. */
  knownKeys: string[];
  signal: AbortSignal;
}

export interface ContextItem {
  /** An item with a key is sent only when its text differs from what that key last held. */
  key?: string;
  text: string;
  images?: StoredImage[];
  label?: ContextLabel;
  /** Sent in place of `text`, for as long as it can be read. */
  quote?: Quote;
  /** The prefix of the tools that it explains, such as `terminal/`. A lite prompt gets it with the first of them. */
  explains?: string;
  /** Shown to the user when the item is sent, for example that it was cut. */
  warning?: string;
}

/** Asked before every request, so it must be quick. An error that it throws ends the turn with Retry. */
export type ContextSource = (query: ContextQuery) => Promise<ContextItem[]>;

/** The key for a file's content. The agent's own edit to that file voids it, so that it is sent again. */
export function fileKey(uri: string): string {
  return `file:${uri}`;
}
