import * as vscode from 'vscode';
import { unlessAborted } from '../../../core/abort';

const EXTENSIONS = ['ms-vscode.remote-repositories', 'GitHub.remotehub'];
const PATIENCE_MS = 5000;

interface Exports {
  getMetadata(uri: vscode.Uri): Promise<{ getRevision(): Promise<unknown> } | undefined>;
}

/** It activates nothing. The API is undocumented, so any failure only leaves the folder's address to go by. */
export async function askRemoteRepositories(uri: string): Promise<unknown> {
  for (const id of EXTENSIONS) {
    const extension = vscode.extensions.getExtension<Exports>(id);
    if (!extension?.isActive) continue;
    const ask = async () => (await extension.exports.getMetadata(vscode.Uri.parse(uri)))?.getRevision();
    const revision = await unlessAborted(ask(), AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined);
    if (revision) return revision;
  }
  return undefined;
}
