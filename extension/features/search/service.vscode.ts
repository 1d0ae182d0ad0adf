import * as vscode from 'vscode';
import type { Params, Result } from '../../../shared/contract';
import type { Scope } from '../../../shared/permissions';
import type { IndexStatus } from '../../../shared/search';
import type { Edits } from '../../core/edits/edits';
import type { HealthCheck } from '../../core/health';
import type { Views } from '../../core/views';
import { parsePath } from '../../core/workspace/paths';
import { setting } from '../../vscode/settings';
import { indexChecks } from './health';
import { findForUser, reindex } from './requests';
import { searchTool } from './search-tool';
import { WorkspaceIndex } from './workspace-index';

const SETTINGS = ['files.exclude', 'search.exclude', 'files.encoding', 'outrigger.index'];

export interface SearchService {
  tool: ReturnType<typeof searchTool>;
  find(scope: Scope | undefined, query: string): Promise<Result<'search/find'>>;
  reindex(scope: Scope | undefined): void;
  cancel(): void;
  open(passage: Params<'search/open'>): Promise<void>;
  startInBackground(): void;
  healthChecks(): HealthCheck[];
}

/** The index, on the editor's watchers, settings and status bar. */
export function createSearchService(edits: Edits, views: Views, disposables: vscode.Disposable[]): SearchService {
  const { workspace } = edits;
  const item = vscode.window.createStatusBarItem('outrigger.index', vscode.StatusBarAlignment.Right);
  item.name = 'Outrigger Index';
  item.tooltip = 'Outrigger is indexing the workspace. Select to see its state, or to cancel.';
  item.command = 'outrigger.searchWorkspace';
  let isWatching = false;
  const index = new WorkspaceIndex({
    workspace,
    limits: () => ({
      maxFiles: setting('index.maxFiles'),
      maxFileBytes: setting('index.maxFileBytes'),
      maxTotalBytes: setting('index.maxTotalBytes'),
    }),
    excludeSettings: ({ uri }) =>
      ['files', 'search'].map((section) =>
        vscode.workspace.getConfiguration(section, vscode.Uri.parse(uri)).get('exclude'),
      ),
    onStatus(status) {
      if (!isWatching) disposables.push(...watch(index, edits));
      isWatching = true;
      showProgress(item, status);
      for (const view of views.all()) view.notify('search/status', status);
    },
  });
  disposables.push(index, item);

  function startInBackground(): void {
    // Elsewhere each file may be a download.
    const isOnDisk = workspace.folders().every(({ uri }) => /^(file|vscode-remote):/.test(uri));
    if (isOnDisk && workspace.folders().length > 0) index.start();
  }

  return {
    tool: searchTool(index),
    find: (scope, query) => findForUser(index, scope, query),
    reindex: (scope) => reindex(index, scope),
    cancel: () => index.cancel(),
    async open({ path, startLine, endLine }) {
      const selection = new vscode.Range(startLine - 1, 0, endLine - 1, Number.MAX_SAFE_INTEGER);
      await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(parsePath(workspace, path).uri), {
        selection,
      });
    },
    startInBackground,
    healthChecks: () => indexChecks(index, () => setting('index.inBackground') && startInBackground()),
  };
}

function watch(index: WorkspaceIndex, edits: Edits): vscode.Disposable[] {
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  const note = (uri: vscode.Uri) => index.noteChange(uri.toString());
  const startOver = () => void index.rebuild({ discards: true });
  // The watcher is late, and leaves out what `files.watcherExclude` names.
  edits.listeners.add(({ files }) => files.forEach(({ uri }) => index.noteChange(uri)));
  return [
    watcher,
    ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(note)),
    edits.workspace.watchEditor((uri, isDone) => isDone && index.noteChange(uri)),
    vscode.workspace.onDidChangeWorkspaceFolders(startOver),
    vscode.workspace.onDidChangeConfiguration(
      (event) => SETTINGS.some((name) => event.affectsConfiguration(name)) && startOver(),
    ),
  ];
}

function showProgress(item: vscode.StatusBarItem, { progress }: IndexStatus): void {
  if (!progress) return item.hide();
  const share = progress.total ? ` ${Math.floor((100 * progress.done) / progress.total)}%` : '';
  item.text = `$(sync~spin) Indexing${share}`;
  item.show();
}
