import * as vscode from 'vscode';
import type { Params } from '../../../shared/contract';
import { chatId as chatIdSchema } from '../../../shared/contract/chat';
import { blobId } from '../../../shared/events';
import type { Chats } from '../../core/chat/chats';
import { readRow } from '../../core/chat/read-rows';
import { readProposal, type ProposedFile } from '../../core/edits/proposal';
import { PROPOSAL_SCHEME, SIDE_SCHEME, uriFor } from './diff-uris.vscode';
import { ProposalTabs } from './proposal-tabs.vscode';
import { findWaiting, proposalIn } from './waiting-proposal';

/** Shows proposals in VS Code's diff editor, and serves both of its sides. */
export class DiffEditor {
  readonly tabs: ProposalTabs = new ProposalTabs();

  constructor(private readonly chats: Chats) {}

  async open({ chatId, proposal, file: position }: Params<'editor/open-diff'>): Promise<void> {
    const files = await this.filesOf(chatId, proposal);
    const file = files[position];
    if (!file) throw new Error('The saved diff has no such file.');
    const side = (name: string) => uriFor(SIDE_SCHEME, file.path, chatId, proposal, position, name);
    const name = file.path.replace(/^\d+:|.*\//g, '');
    const chat = await this.chats.get(chatId);
    const row = await findWaiting(chat, proposal);
    if (row === undefined) return show(side('before'), side('after'), `${name} (Outrigger)`);

    const uri = uriFor(PROPOSAL_SCHEME, file.path, chatId, row, position);
    const left = await this.tabs.add(uri, { chat, row, position, file, fileCount: files.length, left: side('before') });
    const share = files.length > 1 ? `, file ${position + 1} of ${files.length}` : '';
    await show(left, uri, `${name} (Proposed${share})`);
  }

  async readSide({ query }: vscode.Uri): Promise<string> {
    const [chatId, proposal, file, side] = query.split('/');
    const files = await this.filesOf(chatIdSchema.parse(chatId), blobId.parse(proposal));
    return files[Number(file)]?.[side === 'before' ? 'before' : 'after'] ?? '';
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { bytes, mtime, isWritable } = await this.contentOf(uri);
    const permissions = isWritable ? undefined : vscode.FilePermission.Readonly;
    return { type: vscode.FileType.File, ctime: 0, mtime, size: bytes.length, permissions };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return (await this.contentOf(uri)).bytes;
  }

  /** A tab that has outlived its window's run shows, read-only, the text that its card ended with. */
  private async contentOf(uri: vscode.Uri): Promise<{ bytes: Uint8Array; mtime: number; isWritable: boolean }> {
    const open = this.tabs.contentOf(uri);
    if (open) return open;
    const [chat, row] = uri.query.split('/');
    const chatId = chatIdSchema.safeParse(chat).data;
    const proposal = chatId && proposalIn(await readRow(await this.chats.logOf(chatId), Number(row)));
    const files = proposal ? await this.filesOf(chatId, proposal) : [];
    const file = files.find(({ path }) => uriFor(PROPOSAL_SCHEME, path).path === uri.path);
    if (!file) throw vscode.FileSystemError.FileNotFound(uri);
    return { bytes: await this.tabs.encode(uri, file.after ?? ''), mtime: 0, isWritable: false };
  }

  private async filesOf(chatId: string, proposal: string): Promise<ProposedFile[]> {
    return readProposal((await this.chats.logOf(chatId)).blobs, proposal);
  }
}

async function show(left: vscode.Uri, right: vscode.Uri, title: string): Promise<void> {
  await vscode.commands.executeCommand('vscode.diff', left, right, title);
}
