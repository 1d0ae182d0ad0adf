import * as vscode from 'vscode';
import type { Params } from '../../../shared/contract';
import { chatId } from '../../../shared/contract/chat';
import { blobId } from '../../../shared/events';
import type { Blobs } from '../../core/tool';

const SCHEME = 'outrigger-diff';

/** A side's URI names its blob, so an open diff survives a reload. Its path gives it the file's language. */
export function provideDiffSides(blobsOf: (chatId: string) => Blobs): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ query }) {
      const [chat, blob] = query.split('/');
      if (!blob) return '';
      return new TextDecoder().decode(await blobsOf(chatId.parse(chat)).get(blobId.parse(blob)));
    },
  });
}

export async function openDiff(blobs: Blobs, diff: Params<'editor/open-diff'>): Promise<void> {
  const { before, after } = diff;
  await Promise.all([before && blobs.get(before), blobs.get(after)]).catch((error) => {
    throw new Error(`The saved diff of ${diff.path} could not be read.`, { cause: error });
  });
  const path = `/${diff.path.replace(/^\d+:|^\/+/, '')}`;
  const side = (blob = '') => vscode.Uri.from({ scheme: SCHEME, path, query: `${diff.chatId}/${blob}` });
  const title = `${path.slice(path.lastIndexOf('/') + 1)} (Outrigger)`;
  await vscode.commands.executeCommand('vscode.diff', side(before), side(after), title);
}
