import type { ComponentType } from 'react';
import type { Attachment } from '../../shared/attachments';
import type { Card } from '../../shared/cards';
import type { Row, ToolRow, UserRow } from '../../shared/rows';

export interface RowProps<Shown extends Row = Row> {
  chatId: string;
  index: number;
  row: Shown;
}

export interface ToolCardProps extends RowProps<ToolRow> {
  card: Card;
  /** The reader has opened the call's details. */
  isOpen?: boolean;
}

export interface ApprovalProps extends RowProps<ToolRow> {
  /** Nobody can allow what they cannot see. */
  canAllow: boolean;
}

/** How the cards of one kind are drawn. */
export interface ToolCardKind {
  Body: ComponentType<ToolCardProps>;
  /** Whether it shows unasked. Any card shows while its call waits, and with the call's details. */
  isShown?(row: ToolRow): boolean;
  /** In place of the usual controls of a call that waits. */
  Approval?: ComponentType<ApprovalProps>;
  /** In place of the icon and the spoken word for the call's state. */
  mark?(row: ToolRow): { icon: string; text: string } | undefined;
  /** The card is the agent's word to the user rather than its work, so its title shows whole, and without a time. */
  speaksToUser?: boolean;
  /** Its title and summary are all that it shows, so they wrap in a narrow view. */
  wraps?: boolean;
  /** The card has the result's images on it, so the row does not repeat them. */
  showsImages?: boolean;
  /** The opened card shows what the call did, so the raw input and result stay folded below it. */
  coversResult?: boolean;
}

/** For a row that names a record of the journal. */
export interface ChangeProps<Shown extends Row = Row> extends RowProps<Shown> {
  changeId: string;
}

/** A button that opens a dialog for its row. */
interface MessageAction {
  icon: string;
  label: string;
  dialog: string;
  /** The dialog changes nothing, so it opens while the chat runs too. */
  onlyShows?: boolean;
}

export interface MessageNoteProps extends RowProps<UserRow> {
  isOpen: boolean;
  toggle(): void;
}

export interface ChatProps {
  chatId: string;
}

export interface DialogProps extends ChatProps {
  /** The place in the transcript that it was opened for. */
  row?: number;
  close(): void;
}

export interface Suggestion {
  label: string;
  description?: string;
  /** Replaces the trigger character and what was typed after it. */
  insert: string;
  /** A codicon's name. */
  icon?: string;
  /** What else it does. */
  onAccept?(): void;
}

export interface ComposerTrigger {
  character: string;
  /** Whether it opens only as the message's first character. */
  atStartOnly: boolean;
  suggest(query: string): Suggestion[];
  /** Suggestions that take time, in this order. Each list that a search yields replaces its last. */
  searches?: ((query: string) => AsyncIterable<Suggestion[]>)[];
  /** The user typed a word to its end, and neither took a suggestion nor pressed Escape. */
  onWord?(word: string): void;
}

/** What one UI feature adds. Its components are `lazy`, and each is drawn behind its own boundary. */
export interface UiFeature {
  /** Called once, before the host hears from the page. */
  connect?(): void;
  /** By card kind. */
  toolCards?: Record<string, ToolCardKind>;
  /** One line below a call that changed files. */
  changeFooter?: ComponentType<ChangeProps<ToolRow>>;
  /** For a divider whose files went back too: the sentence that says so, and the dialog that Restore opens. */
  restoredFiles?: { Sentence: ComponentType<ChangeProps>; dialog: string };
  /** Below a message of the user's. */
  messageAttachments?: ComponentType<ChatProps & { attachments: Attachment[] }>;
  /** On each message of the user's. */
  messageActions?: MessageAction[];
  /** Beside those actions: one short line, and what it opens beneath them. */
  messageNote?: { Line: ComponentType<MessageNoteProps>; Details: ComponentType<RowProps<UserRow>> };
  dialogs?: Record<string, ComponentType<DialogProps>>;
  /** Shown in a chat that has no rows. */
  welcome?: ComponentType<ChatProps>[];
  /** One line above the composer's frame. */
  composerStatus?: ComponentType<ChatProps>[];
  /** Above the message box. */
  composerChips?: ComponentType<ChatProps>[];
  /** Below the message box, before Send. */
  composerToolbar?: ComponentType<ChatProps>[];
  composerTriggers?: ComposerTrigger[];
  /** What goes along with the message being sent. */
  attachments?(): Attachment[];
}
