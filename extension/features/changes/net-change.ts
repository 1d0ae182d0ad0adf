import { messageOf } from '../../../shared/errors';
import type { ChangedFile } from '../../../shared/contract/changes';
import type { ChangeRecord, RecordedFile } from '../../core/edits/change-record';
import type { Edits } from '../../core/edits/edits';
import { diffTexts, type TextDiff } from '../../core/edits/hunks';
import type { Backup } from '../../core/edits/journal';
import { readBytes } from '../../core/edits/plan';
import { reverseMode } from '../../core/edits/undo-modes';
import { sha256 } from '../../core/hash';
import { decodeText } from '../../core/workspace/encoding';
import { locate } from '../../core/workspace/paths';
import { confirmPath } from '../../core/workspace/resolve-path';
import { unsavedText } from '../../core/workspace/text-file';

export interface NetChange extends ChangedFile, TextDiff {
  before?: string;
  after?: string;
  isUnsaved?: boolean;
}

/** Compares the files of some records, as the first of those found them, with what the user sees now. */
export class NetChanges {
  private readonly firsts = new Map<string, { record: ChangeRecord; file: RecordedFile; steps: RecordedFile[] }>();
  /** The files of one record come in a row, and share its backup. */
  private last?: { record: ChangeRecord; backup: Promise<Backup> };

  constructor(
    private readonly edits: Edits,
    records: Iterable<ChangeRecord>,
  ) {
    for (const record of records) {
      for (const file of record.files) {
        if (!this.firsts.has(file.uri)) this.firsts.set(file.uri, { record, file, steps: [] });
        this.firsts.get(file.uri)!.steps.push(file);
      }
    }
  }

  /** In the order in which they were first changed. */
  get uris(): string[] {
    return [...this.firsts.keys()];
  }

  async of(uri: string): Promise<NetChange> {
    const first = this.firsts.get(uri);
    if (!first) throw new Error('This chat has not changed that file.');
    const path = locate(this.edits.workspace, uri)?.path ?? first.file.path;
    const bare: NetChange = { uri, path, action: 'edit', added: 0, removed: 0, hunks: [] };
    const found = await this.compare(first.record, first.file, first.steps).catch((error) => ({
      obstacle: messageOf(error),
    }));
    return { ...bare, ...found };
  }

  private async compare(
    record: ChangeRecord,
    { uri, before: side }: RecordedFile,
    steps: RecordedFile[],
  ): Promise<Partial<NetChange>> {
    const { workspace } = this.edits;
    const file = locate(workspace, uri);
    if (!file) return { obstacle: 'no longer in the workspace' };
    await confirmPath(workspace, file);
    const [saved, unsaved] = [await readBytes(workspace, file), unsavedText(workspace, uri)];
    if (unsaved === undefined && (saved && (await sha256(saved))) === side?.hash) {
      const { mode, previousMode } = reverseMode(steps, await workspace.stat(uri));
      if (previousMode === undefined) return { action: 'none' };
      return { obstacle: `permissions ${mode?.toString(8)} to ${previousMode.toString(8)}` };
    }

    const action = !side ? 'create' : saved || unsaved !== undefined ? 'edit' : 'delete';
    if (side && record.isBackupRemoved) return { action, obstacle: 'backup removed' };
    const original = side && (await (await this.backupOf(record))(side));
    const before = original && (await decodeText(workspace, uri, original));
    const after = unsaved ?? (saved && (await decodeText(workspace, uri, saved)));
    if ((original && before === undefined) || (saved && after === undefined)) return { action, obstacle: 'binary' };
    return { action, before, after, isUnsaved: unsaved !== undefined, ...diffTexts(before ?? '', after ?? '') };
  }

  private backupOf(record: ChangeRecord): Promise<Backup> {
    if (this.last?.record !== record) this.last = { record, backup: this.edits.journal.backupOf(record) };
    return this.last.backup;
  }
}
