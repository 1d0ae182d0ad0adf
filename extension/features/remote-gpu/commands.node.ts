import * as vscode from 'vscode';
import type { RemoteHost } from '../../../shared/contract/remote';
import { messageOf } from '../../../shared/errors';
import type { Views } from '../../core/views';
import type { Connection } from '../../providers/provider';
import { withoutLinks } from '../../vscode/notifications';
import { rawSetting } from '../../vscode/settings';
import { RemoteHosts } from './hosts.node';
import { usualAgentPath } from './identities.node';
import { accountOf } from './profiles';
import { editorQuestions } from './questions.vscode';

export interface RemoteParts {
  views: Views;
  setTunnelled(servers: Connection[]): void;
}

/** The hosts, and what can be done to them outside their dialog. Outcomes come as notifications. */
export interface Remote {
  hosts: RemoteHosts;
  /** Throws for an unknown name, and does not wait for the connection. */
  connectNamed(name: string): void;
  chooseAndConnect(): Promise<void>;
  chooseAndDisconnect(): Promise<void>;
}

export function startRemote(context: vscode.ExtensionContext, { views, setTunnelled }: RemoteParts): Remote {
  const openDialog = (name: string) => views.active().reveal('view/open-dialog', { name });
  const hosts = new RemoteHosts({
    ...editorQuestions,
    secrets: context.secrets,
    memory: context.globalState,
    agentPath: usualAgentPath(),
    readSetting: () => rawSetting('remoteHosts'),
    writeSetting: (entries) =>
      vscode.workspace.getConfiguration('outrigger').update('remoteHosts', entries, vscode.ConfigurationTarget.Global),
    setTunnelled,
    onModelsChanged: () => views.all().forEach((view) => view.notify('models/changed', {})),
    onListChanged: (list) => views.all().forEach((view) => view.notify('remote/changed', list)),
    onDrop: (id, message) => offer(vscode.window.showWarningMessage, message, 'Reconnect', () => connect(id)),
  });
  context.subscriptions.push(
    hosts,
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('outrigger.remoteHosts') && hosts.followSetting(),
    ),
  );

  async function connect(id: string): Promise<void> {
    const title = withoutLinks(`Connecting to ${id}…`);
    const { state, problem } = await vscode.window
      .withProgress({ title, location: vscode.ProgressLocation.Notification, cancellable: true }, (_, token) => {
        token.onCancellationRequested(() => hosts.disconnect(id));
        return hosts.connect(id);
      })
      .then(undefined, (error: unknown) => ({ state: 'disconnected', problem: messageOf(error) }));
    if (problem) offer(vscode.window.showErrorMessage, problem, 'Show Hosts', () => openDialog('remote'));
    if (state !== 'connected') return;
    offer(vscode.window.showInformationMessage, `Connected to ${id}.`, 'Choose Model', () => openDialog('models'));
  }

  return {
    hosts,
    connectNamed: (name) => void connect(hosts.idNamed(name)),
    async chooseAndConnect() {
      const idle = hosts.list().hosts.filter(({ state }) => state === 'disconnected');
      if (idle.length === 0) return openDialog('remote');
      const id = await choose(idle, 'Connect to which host?');
      if (id) await connect(id);
    },
    async chooseAndDisconnect() {
      const active = hosts.list().hosts.filter(({ state }) => state !== 'disconnected');
      if (active.length === 0) return void vscode.window.showInformationMessage('No remote host is connected.');
      const id = await choose(active, 'Disconnect from which host?');
      if (!id) return;
      hosts.disconnect(id);
      void vscode.window.showInformationMessage(withoutLinks(`Disconnected from ${id}.`));
    },
  };
}

type Show = (message: string, action: string) => Thenable<string | undefined>;

function offer(show: Show, message: string, action: string, act: () => Promise<void>): void {
  void show(withoutLinks(message), action).then((chosen) => (chosen ? act() : undefined));
}

/** Asks only where there is a choice. */
async function choose(hosts: RemoteHost[], placeHolder: string): Promise<string | undefined> {
  const items = hosts.map(({ profile }) => ({ label: profile.id, description: accountOf(profile) }));
  return (items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder }))?.label;
}
