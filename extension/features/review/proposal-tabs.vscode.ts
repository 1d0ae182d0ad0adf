import * as vscode from 'vscode';
import { messageOf } from '../../../shared/errors';
import { NotWaiting } from '../../core/chat/approvals';
import type { Chat } from '../../core/chat/chat';
import type { ProposedFile } from '../../core/edits/proposal';
import { withoutLinks } from '../../vscode/notifications';
import { WaitingProposal } from './waiting-proposal';

const PAUSE_MS = 200;

interface Opening {
  chat: Chat;
  row: number;
  position: number;
  file: ProposedFile;
  fileCount: number;
  left: vscode.Uri;
}

interface Entry extends Pick<Opening, 'position' | 'fileCount' | 'left'> {
  call: WaitingProposal;
  /** What was last saved. Only the editor reads it: the call gets the document's text, saved or not. */
  bytes: Uint8Array;
  mtime: number;
  isWritable: boolean;
  hasEnded?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

/** The diff tabs of calls that wait, by the URI of their right side. */
export class ProposalTabs {
  private readonly entries = new Map<string, Entry>();
  private readonly subscription = vscode.workspace.onDidChangeTextDocument((event) => this.noteChange(event));
  private decidedHere?: WaitingProposal;

  /** Returns the left side to show. It stays the same while the call waits, so that a file has one tab. */
  async add(uri: vscode.Uri, { chat, row, position, file, fileCount, left }: Opening): Promise<vscode.Uri> {
    const text = file.after ?? '';
    const bytes = await this.encode(uri, text);
    const known = this.entries.get(uri.toString());
    if (known && documentAt(uri.toString())) return known.left;

    const sibling = [...this.entries.values()].find(({ call }) => call.chat === chat && call.row === row);
    const call: WaitingProposal =
      sibling?.call ?? new WaitingProposal(chat, row, () => void this.end(call).catch(warn));
    call.open(position, text);
    call.type(position, text);
    const entry = { call, position, fileCount, left, bytes, mtime: Date.now(), isWritable: file.isAdjustable };
    this.entries.set(uri.toString(), entry);
    await this.publish();
    return left;
  }

  contentOf(uri: vscode.Uri): Pick<Entry, 'bytes' | 'mtime' | 'isWritable'> | undefined {
    return this.entries.get(uri.toString());
  }

  /** The editor decodes by `files.encoding`, unless a byte order mark tells it better. */
  async encode(uri: vscode.Uri, text: string): Promise<Uint8Array> {
    const plain = new TextEncoder().encode(text);
    const decoded = await Promise.resolve(vscode.workspace.decode(plain, { uri })).catch(() => undefined);
    return decoded === text ? plain : new TextEncoder().encode(text.replace(/^\uFEFF?/, '\uFEFF'));
  }

  write(uri: vscode.Uri, bytes: Uint8Array): void {
    const entry = this.entries.get(uri.toString());
    if (!entry) throw vscode.FileSystemError.NoPermissions(new NotWaiting().message);
    Object.assign(entry, { bytes, mtime: Math.max(Date.now(), entry.mtime + 1) });
  }

  /** Answers the whole call. The title bar names its editor's URI, and the Command Palette nothing. */
  async decide(resource: unknown, allowed: boolean): Promise<void> {
    const uri = resource instanceof vscode.Uri ? resource.toString() : activeUri();
    const call = this.entries.get(uri ?? '')?.call;
    if (!call) throw new NotWaiting();
    this.decidedHere = call;
    await call.chat.approvals.decide(call.row, { allowed }).catch((error: unknown) => {
      this.decidedHere = undefined;
      throw error;
    });
  }

  dispose(): void {
    this.subscription.dispose();
    for (const { timer } of this.entries.values()) clearTimeout(timer);
  }

  private noteChange({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const entry = this.entries.get(document.uri.toString());
    if (!entry || entry.hasEnded || contentChanges.length === 0) return;
    entry.call.type(entry.position, document.getText());
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => Promise.all([entry.call.send(), forestallAutoSave(document)]).catch(warn), PAUSE_MS);
  }

  private async end(call: WaitingProposal): Promise<void> {
    const ended = [...this.entries].filter(([, entry]) => entry.call === call);
    for (const [, entry] of ended) {
      entry.hasEnded = true;
      clearTimeout(entry.timer);
    }
    await this.publish();
    for (const [uri] of ended) {
      // Only a saved tab closes without a question. Nothing reads this text any more, so save actions do no harm.
      if (documentAt(uri)?.isDirty) await documentAt(uri)?.save();
      const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter((tab) => uriOf(tab) === uri);
      // After the title bar's buttons the focus is in this tab, and has to pass to the next one.
      await vscode.window.tabGroups.close(tabs, this.decidedHere !== call);
      this.entries.delete(uri);
    }
    if (this.decidedHere === call) this.decidedHere = undefined;
  }

  /** Tells the title bar which editors get which buttons. */
  private async publish(): Promise<void> {
    const waiting = [...this.entries].filter(([, { hasEnded }]) => !hasEnded);
    const set = (key: string, isSeveral: boolean) => {
      const uris = waiting.filter(([, { fileCount }]) => fileCount > 1 === isSeveral).map(([uri]) => uri);
      return vscode.commands.executeCommand('setContext', key, uris);
    };
    await Promise.all([set('outrigger.oneFileProposals', false), set('outrigger.manyFileProposals', true)]);
  }
}

/** Auto save would trim and format the whole proposal. It leaves a saved document alone, and this save runs no actions. */
async function forestallAutoSave(document: vscode.TextDocument): Promise<void> {
  const isOn = vscode.workspace.getConfiguration('files', document).get('autoSave') !== 'off';
  if (!isOn || !document.isDirty || activeUri() !== document.uri.toString()) return;
  await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
}

function documentAt(uri: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => !document.isClosed && document.uri.toString() === uri);
}

function activeUri(): string | undefined {
  return uriOf(vscode.window.tabGroups.activeTabGroup.activeTab);
}

function uriOf(tab: vscode.Tab | undefined): string | undefined {
  if (tab?.input instanceof vscode.TabInputTextDiff) return tab.input.modified.toString();
  return tab?.input instanceof vscode.TabInputText ? tab.input.uri.toString() : undefined;
}

function warn(error: unknown): void {
  if (!(error instanceof NotWaiting)) void vscode.window.showWarningMessage(withoutLinks(messageOf(error)));
}
