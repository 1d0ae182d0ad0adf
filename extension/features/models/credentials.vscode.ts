import * as vscode from 'vscode';
import type { Notify } from '../../../shared/contract';
import { hasServer } from '../../../shared/models';
import type { Feature } from '../../core/feature';
import type { KeyOwner } from './keys';
import type { Models } from './models';
import { serverName } from './server';

/** The palette's commands for keys, and word to the UI when keys or profiles change. */
export function credentialsFeature(models: Models, secrets: vscode.SecretStorage, notify: Notify): Feature {
  const changed = () => notify('models/changed', {});

  async function configure(): Promise<void> {
    const servers = models.servers().filter(({ provider, tunnel }) => hasServer(provider) && !tunnel);
    const owner = await pick(
      servers,
      'Store a key for which server?',
      'No profile names a server. Add a provider first.',
    );
    if (owner) await models.keys.ask(owner);
  }

  async function remove(): Promise<void> {
    const owner = await pick(await models.keys.owners(), 'Remove the key of which server?', 'No key is stored.');
    if (!owner) return;
    await models.keys.remove(owner);
    void vscode.window.showInformationMessage(`Removed the key for ${serverName(owner)}.`);
  }

  return {
    commands: { 'outrigger.configureCredentials': configure, 'outrigger.removeCredentials': remove },
    disposables: [
      secrets.onDidChange(changed),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('outrigger') && changed()),
    ],
  };
}

async function pick(owners: KeyOwner[], placeHolder: string, whenNone: string): Promise<KeyOwner | undefined> {
  if (owners.length === 0) {
    void vscode.window.showInformationMessage(whenNone);
    return undefined;
  }
  const items = owners.map((owner) => ({ label: owner.endpoint, description: owner.provider, owner }));
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.owner;
}
