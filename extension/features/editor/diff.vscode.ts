import * as vscode from 'vscode';
import type { Params } from '../../../shared/contract';
import { chatId } from '../../../shared/contract/chat';
import { blobId } from '../../../shared/events';
import { readProposal } from '../../core/edits/proposal';
import type { Blobs } from '../../core/tool';

const SCHEME = 'outrigger-diff';

/** A side's URI names its blob, so an open diff survives a reload. Its path gives it the file's language. */
export function provideDiffSides(blobsOf: (chatId: string) => Blobs): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ query }) {
      const [chat, proposal, file, side] = query.split('/');
      const files = await readProposal(blobsOf(chatId.parse(chat)), blobId.parse(proposal));
      return files[Number(file)]?.[side === 'before' ? 'before' : 'after'] ?? '';
    },
  });
}

export async function openDiff(blobs: Blobs, diff: Params<'editor/open-diff'>): Promise<void> {
  const file = (await readProposal(blobs, diff.proposal))[diff.file];
  if (!file) throw new Error('The saved diff has no such file.');
  const path = `/${file.path.replace(/^\d+:|^\/+/, '')}`;
  const side = (name: string) =>
    vscode.Uri.from({ scheme: SCHEME, path, query: `${diff.chatId}/${diff.proposal}/${diff.file}/${name}` });
  const title = `${path.slice(path.lastIndexOf('/') + 1)} (Outrigger)`;
  await vscode.commands.executeCommand('vscode.diff', side('before'), side('after'), title);
}
