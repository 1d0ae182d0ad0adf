import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';
import { oneLine } from '../../core/text';
import { followChats, type Parts } from './chat-status';

const COMMAND = 'outrigger.showWaitingChat';

export function statusBarFeature(parts: Parts & { onModelsChanged(listener: () => void): void }): Feature {
  const item = vscode.window.createStatusBarItem('outrigger.chat', vscode.StatusBarAlignment.Right);
  const { refresh, waitingChat } = followChats(parts, ({ model, waiting }) => {
    const label = `Outrigger: ${model}. ${waiting ? `${waiting}. ` : ''}Open the chat`;
    // A server names its models, and `$(name)` would draw an icon.
    const name = oneLine(model, 32).replaceAll('$(', '\\$(');
    item.text = waiting ? `$(bell-dot) ${name} · ${waiting}` : `$(comment-discussion) ${name}`;
    item.tooltip = label;
    item.accessibilityInformation = { label };
    item.backgroundColor = waiting ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
  });
  item.name = 'Outrigger Chat';
  item.command = COMMAND;
  item.show();
  parts.onModelsChanged(refresh);
  return {
    commands: {
      [COMMAND]() {
        const id = waitingChat();
        return id ? parts.onScreen.reveal(id) : vscode.commands.executeCommand('outrigger.openChat');
      },
    },
    disposables: [item, vscode.workspace.onDidChangeConfiguration(refresh)],
  };
}
