import * as vscode from 'vscode';
import type { Chats } from '../core/chat/chats';
import type { Follower } from '../core/chat/follower';
import type { Feature } from '../core/feature';
import type { Workspace } from '../core/workspace/workspace';

export interface FollowingParts {
  context: vscode.ExtensionContext;
  chats: Chats;
  workspace: Workspace;
  log: vscode.LogOutputChannel;
  logError(error: unknown): void;
}

/** Starts a follower, and a new one whenever the settings of `section` change. While it is off, `start` gives false. */
export function followChats(
  { chats, logError }: FollowingParts,
  section: string,
  start: () => Promise<Follower | undefined> | false,
): Feature {
  let current: Promise<Follower | void> | undefined;
  const tell = (act: (follower: Follower) => unknown) => current?.then((each) => each && act(each)).catch(logError);
  const restart = () => {
    void tell((follower) => follower.dispose());
    current = (start() || undefined)?.catch(logError);
  };
  restart();
  chats.listen({ event: (chatId, event) => void tell((follower) => follower.event(chatId, event)) });
  return {
    flush: async () => void (await tell((follower) => follower.flush())),
    disposables: [
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(section) && restart()),
    ],
  };
}
