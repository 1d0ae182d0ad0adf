import * as vscode from 'vscode';
import type { Environment } from '../../shared/chats';
import type { Capabilities } from '../core/agent/turn';
import type { Features } from '../core/features';
import { switchedOffBy, type ToolSwitches } from '../core/tool-switches';
import { rawSetting, setting } from './settings';

function toolsUnavailable(): Environment['toolsUnavailable'] {
  if (!vscode.workspace.workspaceFolders?.length) return 'no-folder';
  return vscode.workspace.isTrusted ? undefined : 'untrusted';
}

export const toolSwitches: ToolSwitches = {
  disabled: () => setting('disabledTools'),
  async disable(name) {
    const written = rawSetting('disabledTools') ?? [];
    if (!Array.isArray(written))
      throw new Error('Your setting outrigger.disabledTools is not a list. Correct it first.');
    if (written.includes(name)) return;
    const configuration = vscode.workspace.getConfiguration('outrigger');
    await configuration.update('disabledTools', [...written, name], vscode.ConfigurationTarget.Global);
  },
};

export async function capabilitiesOf(features: Features): Promise<Capabilities> {
  const tools = toolsUnavailable() ? [] : await features.tools();
  const disabled = toolSwitches.disabled();
  return {
    tools: tools.filter(({ name }) => !switchedOffBy(disabled, name)),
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
