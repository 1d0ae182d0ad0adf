import * as vscode from 'vscode';
import { sleep } from '../../core/abort';
import { oneLine } from '../../core/text';
import { Throttle } from '../../core/throttle';
import { withoutLinks } from '../../vscode/notifications';
import { askPassword } from '../../vscode/password-box';
import type { OutsideParts } from '../../vscode/outside-parts';
import { setting } from '../../vscode/settings';
import type { OpenStdio } from './connection/connector';
import type { Connector } from './connection/port';
import { sourcesOf } from './definitions.vscode';
import type { Input, Machine, McpHost } from './host';
import { Servers } from './servers';

export interface Processes extends Pick<Machine, 'environment'> {
  loadOpenStdio(): Promise<OpenStdio>;
}

export interface EditorServers {
  servers: Servers;
  /** The first call reads the configuration, and begins to connect and to follow changes. */
  start(): Promise<Servers>;
  open(id?: string): Promise<void>;
}

const SETTING = 'outrigger.mcpServers';
const REVIEW = 'Review';
const CHANGE_GAP_MS = 250;

export function serversInEditor(parts: OutsideParts, processes?: Processes): EditorServers {
  const host = hostOf(parts, processes);
  const servers = new Servers(host);
  let started: Promise<Servers> | undefined;

  async function start(): Promise<Servers> {
    const reload = () => servers.reload({ announces: true });
    parts.context.subscriptions.push(
      { dispose: () => servers.close() },
      host.workspace.watch('mcp.json', reload),
      host.workspace.watch('.mcp.json', reload),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && reload()),
      vscode.workspace.onDidChangeWorkspaceFolders(reload),
      vscode.workspace.onDidGrantWorkspaceTrust(reload),
    );
    await reload();
    return servers;
  }

  return {
    servers,
    start: () => (started ??= start()),
    async open(id) {
      const file = id === undefined ? undefined : servers.entryOf(id).file;
      if (file) return void (await vscode.window.showTextDocument(vscode.Uri.parse(file.uri)));
      const revealSetting = { key: SETTING, edit: id === undefined };
      await vscode.commands.executeCommand('workbench.action.openSettingsJson', { revealSetting });
    },
  };
}

function hostOf(parts: OutsideParts, processes?: Processes): McpHost {
  const { context, edits, storage, views, loadBrowser } = parts;
  const { secrets } = context;
  const changes = new Throttle(() => views.all().forEach((view) => view.notify('mcp/changed', {})));
  let connector: Promise<Connector> | undefined;
  const loadConnector = async () =>
    (await import('./connection/connector')).createConnector({
      secrets,
      askSecret,
      loadBrowser,
      openStdio: await processes?.loadOpenStdio(),
    });
  return {
    ...sourcesOf(edits.workspace, processes?.environment),
    storage,
    secrets,
    readOnlyTools: () => setting('readOnlyTools'),
    loadConnector: () => (connector ??= loadConnector()),
    askInput,
    sleep,
    announce,
    onChange: () => changes.request(CHANGE_GAP_MS),
    onOffersChanged: parts.onCommandsChanged,
  };
}

async function askSecret(title: string, prompt: string): Promise<string | undefined> {
  return askPassword({ title, prompt: withoutLinks(prompt) });
}

async function askInput(server: string, input: Input): Promise<string | undefined> {
  const { id, description = id, password, options } = input;
  const box = { title: `MCP server ${server}`, ignoreFocusOut: true };
  if (options) return vscode.window.showQuickPick(options, { ...box, placeHolder: description });
  return vscode.window.showInputBox({ ...box, prompt: withoutLinks(description), password, value: input.default });
}

function announce(names: string[]): void {
  const subject = names.length === 1 ? 'an MCP server that waits' : `${names.length} MCP servers that wait`;
  void vscode.window
    .showInformationMessage(
      `This workspace has ${subject} for your consent: ${oneLine(names.join(', '), 200)}.`,
      REVIEW,
    )
    .then((choice) => choice && vscode.commands.executeCommand('outrigger.manageMcpServers'));
}
