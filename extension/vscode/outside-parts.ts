import type * as vscode from 'vscode';
import type { Chats } from '../core/chat/chats';
import type { Edits } from '../core/edits/edits';
import type { Storage } from '../core/log/storage';
import type { Browser } from '../core/sign-in-browser';
import type { Views } from '../core/views';

/** What the features that reach other programs are built from. */
export interface OutsideParts {
  context: vscode.ExtensionContext;
  chats: Chats;
  edits: Edits;
  storage: Storage;
  views: Views;
  log: vscode.LogOutputChannel;
  loadBrowser(): Promise<Browser>;
  showText(name: string, text: string, extension?: string): Promise<void>;
  /** After `liveSlashCommands` has changed. */
  onCommandsChanged(): void;
}
