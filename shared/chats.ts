import type { Selection } from './models';

/** What a chat is doing. `elsewhere` means that another window is running it. */
export type Activity =
  | { kind: 'idle' | 'preparing' | 'requesting' | 'streaming' | 'tools' | 'approval' | 'elsewhere' }
  | { kind: 'retrying'; attempt: number; attempts: number; seconds: number; cause: string };

export interface ChatStatus {
  id: string;
  title: string;
  selection: Selection;
  activity: Activity;
  /** Set while the chat cannot be saved. */
  storageProblem?: string;
}

export interface ChatSummary {
  id: string;
  title: string;
  updatedAt: number;
  activity: Activity['kind'];
}

export interface SlashCommandInfo {
  /** Without the slash. */
  name: string;
  description: string;
  /** Such as "[name]". */
  argumentHint?: string;
}

/** What the UI needs to know of the window and its settings. */
export interface Environment {
  sendKey: 'enter' | 'ctrl+enter';
  /** Why the agent has no tools here. */
  toolsUnavailable?: 'untrusted' | 'no-folder';
  slashCommands: SlashCommandInfo[];
}

/** True while this window runs a turn, so that Stop applies and Send does not. */
export function isRunning({ kind }: Activity): boolean {
  return kind !== 'idle' && kind !== 'elsewhere';
}
