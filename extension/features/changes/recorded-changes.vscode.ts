import * as vscode from 'vscode';
import type { RecordedChange } from '../../../shared/contract/changes';
import { messageOf } from '../../../shared/errors';
import { OUTSIDE_ANY_CHAT, type ChangeRecord } from '../../core/edits/change-record';
import { Ledger } from './ledger';
import type { Parts } from './parts';
import { redo, removeBackups, undo } from './undoing';

const TITLE = 'Undo Recorded Changes';
const REMOVE = 'Remove Backup';
const PATHS_SHOWN = 10;

interface Item extends vscode.QuickPickItem {
  entry?: RecordedChange & { record: ChangeRecord };
}

/** Names from a model go only into modal messages, because a notification would turn them into links. */
export async function pickRecordedChange(parts: Parts): Promise<void> {
  try {
    const items = await listItems(parts);
    if (items.length === 0) return void vscode.window.showInformationMessage('No recorded change has a backup.');
    const separator = { label: '', kind: vscode.QuickPickItemKind.Separator };
    const picked = await vscode.window.showQuickPick<Item>([...items, separator, { label: 'Remove All Backups…' }], {
      title: TITLE,
      placeHolder: 'Choose a change to undo, or to remove its backup',
      matchOnDescription: true,
      matchOnDetail: true,
    });
    if (picked?.entry) await offer(parts, picked.entry);
    else if (picked) await confirmRemoval(parts, 'Remove the backups of every chat in this workspace?');
  } catch (error) {
    await vscode.window.showErrorMessage(TITLE, { modal: true, detail: messageOf(error) });
  }
}

async function listItems({ edits, chats }: Parts): Promise<Item[]> {
  const [records, summaries] = await Promise.all([edits.journal.list(), chats.list()]);
  const titles = new Map(summaries.map(({ id, title }) => [id, title])).set(
    OUTSIDE_ANY_CHAT.chatId,
    'Outside any chat',
  );
  const ledgers = new Map(records.map(({ chatId }) => [chatId, new Ledger([])]));
  for (const record of records) ledgers.get(record.chatId)!.add(record);
  const time = new Intl.DateTimeFormat(vscode.env.language, { dateStyle: 'medium', timeStyle: 'medium' });
  return [...ledgers.values()]
    .flatMap((ledger) => ledger.list().map((change) => ({ ...change, record: ledger.records.get(change.id)! })))
    .filter(({ hasBackup }) => hasBackup)
    .toSorted((a, b) => b.at - a.at)
    .map((entry) => ({
      entry,
      label: withoutIcons(entry.title),
      description: entry.undone && (entry.undone === 'all' ? 'undone' : 'partly undone'),
      detail: withoutIcons(`${time.format(entry.at)} · ${titles.get(entry.record.chatId) ?? 'Deleted chat'}`),
    }));
}

async function offer(parts: Parts, { id, title, action, record }: NonNullable<Item['entry']>): Promise<void> {
  const verb = action && (action === 'undo' ? 'Undo' : 'Redo');
  const paths = (record.files.length > 0 ? record.files : record.folders).map(({ path }) => path);
  const more = paths.length > PATHS_SHOWN ? [`and ${paths.length - PATHS_SHOWN} more`] : [];
  const choice = await vscode.window.showWarningMessage(
    verb ? `${verb} “${title}”?` : `“${title}” has been undone.`,
    { modal: true, detail: [...paths.slice(0, PATHS_SHOWN), ...more].join('\n') },
    ...(verb ? [verb, REMOVE] : [REMOVE]),
  );
  if (choice === REMOVE) return confirmRemoval(parts, `Remove the backup of “${title}”?`, record);
  if (!choice) return;
  await (action === 'undo' ? undo : redo)(parts, id);
  void vscode.window.showInformationMessage(`The change was ${action === 'undo' ? 'undone' : 'redone'}.`);
}

async function confirmRemoval(parts: Parts, question: string, record?: ChangeRecord): Promise<void> {
  const detail = 'Your files stay as they are. What was replaced can then never be brought back.';
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Remove'))) return;
  await removeBackups(parts, record?.chatId, record?.id);
  void vscode.window.showInformationMessage(record ? 'The backup was removed.' : 'All backups were removed.');
}

function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, '\\$&');
}
