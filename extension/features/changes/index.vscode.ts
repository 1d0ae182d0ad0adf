import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';
import { changesFeature, type Dependencies } from '.';

const MOST_WATCHED = 500;
const NOISE = /\/(\.git|node_modules)(\/|$)/;

export function changesInEditor(dependencies: Dependencies): Feature {
  const watched = new Set<string>();

  function note(uri: vscode.Uri): void {
    if (NOISE.test(uri.path)) return;
    watched.delete(uri.toString());
    watched.add(uri.toString());
    if (watched.size > MOST_WATCHED) watched.delete(watched.values().next().value!);
  }

  // With a plain pattern this shares the workspace's own watcher, and starts no other.
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(note);

  const feature = changesFeature(dependencies, {
    others: { unsaved, watched: () => [...watched].toReversed() },
    pickRecordedChange: async (parts) => (await import('./recorded-changes.vscode')).pickRecordedChange(parts),
  });
  return { ...feature, disposables: [watcher] };
}

function unsaved(): string[] {
  const { textDocuments, notebookDocuments } = vscode.workspace;
  return [...textDocuments, ...notebookDocuments].filter(({ isDirty }) => isDirty).map(({ uri }) => uri.toString());
}
