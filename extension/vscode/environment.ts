import * as vscode from 'vscode';
import type { Environment } from '../../shared/chats';
import type { Capabilities } from '../core/agent/turn';
import type { Features } from '../core/features';
import { setting } from './settings';

function toolsUnavailable(): Environment['toolsUnavailable'] {
  if (!vscode.workspace.workspaceFolders?.length) return 'no-folder';
  return vscode.workspace.isTrusted ? undefined : 'untrusted';
}

export async function capabilitiesOf(features: Features): Promise<Capabilities> {
  return {
    tools: toolsUnavailable() ? [] : await features.tools(),
    contextSources: features.contextSources,
    quotes: features.quotes,
    answerChecks: features.answerChecks,
    lifecycle: features.lifecycle,
    userInstructions: setting('systemPrompt'),
    localPrompt: setting('localModelPromptMode'),
    compaction: setting('compaction.mode'),
    results: { isBounded: setting('boundedToolResults'), maxTokens: setting('toolResultMaxTokens') },
    maxSteps: setting('agent.maxSteps'),
    maxSpend: setting('agent.maxSpend'),
  };
}

export function environmentOf(features: Features): Environment {
  return {
    sendKey: setting('chat.sendKey'),
    audioNotifications: setting('audioNotifications'),
    showTokenCounts: setting('showTokenCounts'),
    strategy: setting('agent.strategy'),
    toolsUnavailable: toolsUnavailable(),
    slashCommands: features.listSlashCommands(),
  };
}

export function onEnvironmentChanged(listener: () => void): vscode.Disposable[] {
  return [
    vscode.workspace.onDidChangeWorkspaceFolders(listener),
    vscode.workspace.onDidGrantWorkspaceTrust(listener),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('outrigger') && listener()),
  ];
}
