import * as vscode from 'vscode';
import { sleep } from '../../core/abort';
import { withoutLinks } from '../../vscode/notifications';
import { askPassword } from '../../vscode/password-box';
import type { OutsideParts } from '../../vscode/outside-parts';
import { Agents } from './agents';
import type { AgentConfig } from './config';
import { askForToken, tokenKey } from './tokens';

export function agentsInEditor({ chats, edits, context, views, log }: OutsideParts, setting: () => unknown): Agents {
  return new Agents({
    chats,
    edits,
    setting,
    sleep,
    log: (line) => log.info(line),
    secrets: context.secrets,
    onChanged: () => views.all().forEach((view) => view.notify('agents/changed', {})),
    askForToken: (prompt, signal) => askPassword({ title: 'Remote agent token', prompt: withoutLinks(prompt) }, signal),
  });
}

export async function openAgentSettings(): Promise<void> {
  const revealSetting = { key: 'outrigger.a2aAgents', edit: true };
  await vscode.commands.executeCommand('workbench.action.openSettingsJson', { revealSetting });
}

export async function setToken(agents: Agents): Promise<void> {
  const agent = await pickAgent(agents);
  if (agent && (await askForToken(agents.host, agent))) await agents.refresh();
}

export async function clearToken(agents: Agents): Promise<void> {
  const agent = await pickAgent(agents);
  if (!agent) return;
  await agents.host.secrets.delete(tokenKey(agent));
  void vscode.window.showInformationMessage(withoutLinks(`No token is stored for ${agent.origin} now.`));
}

export async function saveFile(name: string, bytes: Uint8Array): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const bareName = /[^\\/:]*$/.exec(name)![0].replace(/^\.*$/, 'file');
  const target = await vscode.window.showSaveDialog({ defaultUri: folder && vscode.Uri.joinPath(folder, bareName) });
  if (target) await vscode.workspace.fs.writeFile(target, bytes);
}

async function pickAgent({ agents }: Agents): Promise<AgentConfig | undefined> {
  if (agents.length === 0) throw new Error('No remote agent is set up. Add one to outrigger.a2aAgents.');
  const items = agents.map((agent) => ({ label: agent.label, description: agent.origin, agent }));
  return (await vscode.window.showQuickPick(items, { title: 'Remote agent' }))?.agent;
}
