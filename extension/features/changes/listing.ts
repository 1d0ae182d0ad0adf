import type { Params } from '../../../shared/contract';
import type { ChangedFile, ChangeList, CommandRecord } from '../../../shared/contract/changes';
import { storeProposal } from '../../core/edits/proposal';
import { NetChanges } from './net-change';
import type { Parts } from './parts';
import { unrestorableIn } from './unrestorable';

/** Only the files that are asked for are read and compared. */
export async function listChanges({ edits, ledgers }: Parts, wanted: Params<'changes/list'>): Promise<ChangeList> {
  const ledger = await ledgers.refresh(wanted.chatId);
  const net = new NetChanges(edits, ledger.records.values());
  const uris = net.uris.filter((uri) => ledger.changed.has(uri));
  const records = ledger.list();
  const files: ChangedFile[] = [];
  for (const uri of uris.slice(0, wanted.files)) {
    const { path, action, added, removed, obstacle } = await net.of(uri);
    files.push({ uri, path, action, added, removed, obstacle });
  }
  const unrestorable = unrestorableIn([...ledger.records.values()]);
  return {
    files,
    fileCount: uris.length,
    records: records.slice(0, wanted.records),
    recordCount: records.length,
    backupCount: records.filter(({ hasBackup }) => hasBackup).length,
    unrestorable: unrestorable.slice(0, wanted.files),
    unrestorableCount: unrestorable.length,
  };
}

export async function describeCommand({ edits }: Parts, id: string): Promise<CommandRecord | undefined> {
  const record = await edits.journal.find(id);
  if (!record?.command) return undefined;
  const { files, folders, command } = record;
  return {
    fileCount: files.length,
    folderCount: folders.length,
    unrestorableCount: command.unrestorable.length,
    gap: command.gap,
  };
}

export async function storeFileDiff({ edits, chats }: Parts, chatId: string, uri: string): Promise<string> {
  const net = new NetChanges(edits, await edits.journal.list(chatId));
  const { path, action, added, removed, hunks, before, after, obstacle } = await net.of(uri);
  if (obstacle) throw new Error(`There is no diff of ${path} (${obstacle}).`);
  if (action === 'none') throw new Error(`${path} is as it was before this chat changed it.`);
  const file = { path, action, added, removed, hunks, before, after, isAdjustable: false };
  return (await storeProposal([file], (await chats.get(chatId)).log.blobs)).data.proposal;
}
