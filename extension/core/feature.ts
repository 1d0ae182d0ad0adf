import type { SlashCommandInfo } from '../../shared/chats';
import type { Handlers } from '../../shared/contract';
import type { ContextSource } from './context-source';
import type { Tool } from './tool';

export interface SlashCommand extends SlashCommandInfo {
  run(chatId: string, text: string): unknown;
}

/** What one capability adds to the product. */
export interface Feature {
  tools?: Tool[];
  contextSources?: ContextSource[];
  slashCommands?: SlashCommand[];
  handlers?: Handlers;
  /** By their ids in the manifest. */
  commands?: Record<string, () => unknown>;
  disposables?: { dispose(): unknown }[];
}

/** The chat view, for commands that the user runs. Both reveal it first, and take effect once its page is ready. */
export interface View {
  focusComposer(): Promise<void>;
  openDialog(name: string): Promise<void>;
}
