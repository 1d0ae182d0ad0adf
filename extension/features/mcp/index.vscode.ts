import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';
import type { OutsideParts } from '../../vscode/outside-parts';
import { rawSetting } from '../../vscode/settings';
import type { ReadyServer } from './context/port';
import type { EditorServers, Processes } from './host.vscode';

export interface McpFeature extends Feature {
  /** Those that are connected now. */
  ready(): ReadyServer[];
  /** Begins to connect, and waits for nothing. */
  start(): void;
}

const DIALOG = { name: 'mcp' };

const listsServers = () => Object.keys(rawSetting('mcpServers') ?? {}).length > 0;

/** `processes` is absent where no process can be started. */
export function mcpFeature(parts: OutsideParts, processes?: Processes): McpFeature {
  const { views } = parts;
  let loading: Promise<EditorServers> | undefined;
  let loaded: EditorServers | undefined;
  const load = () =>
    (loading ??= import('./host.vscode').then(({ serversInEditor }) => (loaded = serversInEditor(parts, processes))));
  const start = () => void load().then((editor) => editor.start());
  const servers = async () => (await load()).start();
  views.onChange(() => views.all().some(({ isVisible }) => isVisible) && start());

  async function definitions(options: { isWhole: boolean }): Promise<vscode.McpServerDefinition[]> {
    const { definitionsOf, sourcesOf } = await import('./definitions.vscode');
    return definitionsOf(sourcesOf(parts.edits.workspace, processes?.environment), options);
  }

  const settingChanges = new vscode.EventEmitter<void>();
  return {
    start,
    ready: () => loaded?.servers.ready() ?? [],
    outsideTools: {
      list: async () => (start(), loaded?.servers.catalog.list() ?? []),
      refresh: async () => (await servers()).refresh(),
    },
    healthChecks: async () => (await import('./health')).mcpChecks(await servers()),
    handlers: {
      async 'mcp/list'({ rereads }) {
        if (rereads) await (await servers()).reload();
        return (await servers()).inventory();
      },
      'mcp/connect': async ({ id }) => (await servers()).connect(id),
      'mcp/probe': async ({ id }) => (await servers()).probe(id),
      'mcp/sign-out': async ({ id }) => (await servers()).signOut(id),
      'mcp/allow': async ({ id, digest }) => (await servers()).allow(id, digest),
      'mcp/refuse': async ({ id }) => (await servers()).refuse(id),
      'mcp/reset': async () => (await servers()).reset(),
      'mcp/open': async ({ id }) => (await load()).open(id),
    },
    slashCommands: [
      {
        name: 'mcp',
        description: 'Show the MCP servers, and connect or allow them',
        run: ({ view }) => view.notify('view/open-dialog', DIALOG),
      },
    ],
    commands: { 'outrigger.manageMcpServers': () => views.active().reveal('view/open-dialog', DIALOG) },
    disposables: [
      settingChanges,
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('outrigger.mcpServers') && settingChanges.fire(),
      ),
      vscode.workspace.onDidGrantWorkspaceTrust(() => settingChanges.fire()),
      vscode.lm.registerMcpServerDefinitionProvider('outrigger.mcpServers', {
        onDidChangeMcpServerDefinitions: settingChanges.event,
        // VS Code asks at every start, which should load nothing for a user without servers.
        provideMcpServerDefinitions: async () => (listsServers() ? definitions({ isWhole: false }) : []),
        resolveMcpServerDefinition: async ({ label }) =>
          (await definitions({ isWhole: true })).find((each) => each.label === label),
      }),
    ],
  };
}
