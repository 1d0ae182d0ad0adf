import * as vscode from 'vscode';
import { decodeMarked } from '../../core/workspace/encoding';
import { setting, writtenSetting } from '../../vscode/settings';
import type { EditorSettings } from '.';
import { settingsIn } from './settings-file';

const LARGEST_FILE = 1 << 20;

export const editorSettings: EditorSettings = {
  checked: setting,
  written: writtenSetting,

  // The files are read because the editor's API leaves out a value that a workspace may not set.
  async readWorkspace() {
    const { workspaceFile, workspaceFolders = [] } = vscode.workspace;
    const files = await Promise.all([
      ...workspaceFolders.map(({ uri }) => read(vscode.Uri.joinPath(uri, '.vscode', 'settings.json'))),
      ...(workspaceFile ? [read(workspaceFile, 'settings.')] : []),
    ]);
    return (name) => files.some((holds) => holds(name));
  },

  async open({ setting: name, inWorkspace }) {
    const command = inWorkspace ? 'workbench.action.openWorkspaceSettings' : 'workbench.action.openSettings';
    await vscode.commands.executeCommand(command, { query: `@id:outrigger.${name}` });
  },
};

/** A file that cannot be read sets nothing, for the editor as well. */
async function read(uri: vscode.Uri, section: string = ''): Promise<(name: string) => boolean> {
  try {
    if ((await vscode.workspace.fs.stat(uri)).size > LARGEST_FILE) return () => false;
    const names = settingsIn(decodeMarked(await vscode.workspace.fs.readFile(uri)) ?? '');
    return (name) => names.has(`${section}outrigger.${name}`);
  } catch {
    return () => false;
  }
}
