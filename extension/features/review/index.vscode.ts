import * as vscode from 'vscode';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { ActiveFile } from './apply-code';
import type { DiffEditor } from './diff-editor.vscode';
import { PROPOSAL_SCHEME, SIDE_SCHEME } from './diff-uris.vscode';

export function diffEditorFeature(chats: Chats): Feature {
  let loading: Promise<DiffEditor> | undefined;
  const editor = () => (loading ??= import('./diff-editor.vscode').then(({ DiffEditor }) => new DiffEditor(chats)));
  const decide = (allowed: boolean) => async (resource?: unknown) => (await editor()).tabs.decide(resource, allowed);
  return {
    handlers: { 'editor/open-diff': async (diff) => (await editor()).open(diff) },
    commands: {
      'outrigger.applyProposal': decide(true),
      'outrigger.rejectProposal': decide(false),
      'outrigger.applyAllFiles': decide(true),
      'outrigger.rejectAllFiles': decide(false),
    },
    disposables: [
      vscode.workspace.registerTextDocumentContentProvider(SIDE_SCHEME, {
        provideTextDocumentContent: async (uri) => (await editor()).readSide(uri),
      }),
      vscode.workspace.registerFileSystemProvider(PROPOSAL_SCHEME, proposalFiles(editor), { isCaseSensitive: true }),
      { dispose: async () => (await loading)?.tabs.dispose() },
    ],
  };
}

export function activeFileIn(editor: vscode.TextEditor | undefined): ActiveFile | undefined {
  if (!editor) return undefined;
  const plain = ({ line, character }: vscode.Position) => ({ line, character });
  const { start, end } = editor.selection;
  return { uri: editor.document.uri.toString(), selection: { start: plain(start), end: plain(end) } };
}

function proposalFiles(editor: () => Promise<DiffEditor>): vscode.FileSystemProvider {
  const refuse = (uri: vscode.Uri) => Promise.reject(vscode.FileSystemError.NoPermissions(uri));
  return {
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => ({ dispose() {} }),
    stat: async (uri) => (await editor()).stat(uri),
    readFile: async (uri) => (await editor()).readFile(uri),
    writeFile: async (uri, bytes) => (await editor()).tabs.write(uri, bytes),
    readDirectory: () => [],
    createDirectory: refuse,
    delete: refuse,
    rename: refuse,
  };
}
