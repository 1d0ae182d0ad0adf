import type { ChangesSummary, RecordedChange } from '../../../shared/contract/changes';
import type { ChangeRecord, RecordedFile } from '../../core/edits/change-record';
import { FileHistory } from './file-history';
import type { Summary, TakenBack } from './summary';

/** Stands for the content of a folder that exists. */
const FOLDER = 'folder';

/** One chat's records, and which of them still stand. */
export class Ledger {
  readonly records: Map<string, ChangeRecord> = new Map();
  /** The URIs of the files that the records leave otherwise than they found them. */
  readonly changed: Set<string> = new Set();
  private readonly histories = new Map<string, FileHistory>();
  private readonly takenBack = new Set<FileHistory>();
  private readonly undos: ChangeRecord[] = [];
  /** The permission bits of each file whose bits a record has changed. */
  private readonly modes = new Map<string, { first: number; now?: number }>();

  /** `records` go oldest first. */
  constructor(records: ChangeRecord[]) {
    for (const record of records) this.add(record);
  }

  add(record: ChangeRecord): void {
    if (this.records.has(record.id)) return;
    this.records.set(record.id, record);
    if (record.undoes) this.undos.push(record);
    for (const file of record.files) {
      if (this.track(record, file, ...this.statesOf(file)).isChanged) this.changed.add(file.uri);
      else this.changed.delete(file.uri);
    }
    // A folder that only came along with a file is no change of its own.
    for (const folder of record.folders) {
      if (record.undoes ? !this.histories.has(folder.uri) : record.files.length > 0) continue;
      this.track(record, folder, folder.isCreated ? undefined : FOLDER, folder.isCreated ? FOLDER : undefined);
    }
  }

  summarize(): Summary {
    const shown = {
      hasRecords: this.records.size > 0,
      fileCount: this.changed.size,
      undone: this.undone(),
      filesRestored: Object.fromEntries(this.undos.map(({ id, files }) => [id, files.length])),
    };
    const touched = new Set([...this.takenBack].flatMap(({ changes }) => changes.filter(({ command }) => command)));
    const commands = [...touched].map(({ id, row, title }) => ({ id, row, title, undone: shown.undone[id] }));
    return { shown, takenBack: [...this.takenBack].map(describeTakenBack), ...(commands.length > 0 && { commands }) };
  }

  /** Newest first. */
  list(): RecordedChange[] {
    const states = this.undone();
    return [...this.records.values()].toReversed().map(({ id, at, title, undoes, isBackupRemoved, files, folders }) => {
      if (files.length + folders.length === 0) return { id, at, title, hasBackup: false, isEmpty: true };
      const undone = states[id];
      // An undo that is undone needs no Redo: the record that undid it has Undo.
      const action = undone !== 'all' ? 'undo' : undoes ? undefined : 'redo';
      return { id, at, title, undone, hasBackup: !isBackupRemoved, action: isBackupRemoved ? undefined : action };
    });
  }

  /** The latest record that undid this one and nothing else. */
  soleUndoOf(id: string): ChangeRecord | undefined {
    return this.undos.findLast(({ undoes }) => undoes?.length === 1 && undoes[0] === id);
  }

  private undone(): ChangesSummary['undone'] {
    const counts = new Map<ChangeRecord, number>();
    for (const { undone } of this.takenBack) {
      for (const change of undone) counts.set(change, (counts.get(change) ?? 0) + 1);
    }
    const states: ChangesSummary['undone'] = {};
    for (const [{ id, files }, count] of counts) states[id] = count < files.length ? 'some' : 'all';
    for (const id of this.undos.flatMap(({ undoes = [] }) => undoes)) {
      if (this.records.get(id)?.undoes) states[id] = 'all';
    }
    return states;
  }

  /** A file's state is its content, and its permission bits where those differ from the first. */
  private statesOf({ uri, before, after, mode, previousMode }: RecordedFile): [string | undefined, string | undefined] {
    if (previousMode !== undefined && !this.modes.has(uri)) this.modes.set(uri, { first: previousMode });
    const modes = this.modes.get(uri);
    if (!modes) return [before?.hash, after?.hash];
    const stateOf = (hash?: string, bits = modes.first) => (hash && bits !== modes.first ? `${hash} ${bits}` : hash);
    const was = stateOf(before?.hash, previousMode ?? modes.now);
    modes.now = mode ?? modes.now;
    return [was, stateOf(after?.hash, modes.now)];
  }

  private track(record: ChangeRecord, place: { uri: string; path: string }, before?: string, after?: string) {
    const history = this.histories.get(place.uri) ?? new FileHistory(place.uri, place.path, before);
    this.histories.set(place.uri, history);
    history.add(record, before, after);
    if (record.undoes) this.takenBack.add(history);
    return history;
  }
}

function describeTakenBack({ uri, path, changes, undone, partsUndone }: FileHistory): TakenBack {
  const all = changes.map((change) => ({ row: change.row, isUndone: undone.has(change) }));
  return { uri, path, changes: all.slice(0, all.findLastIndex(({ isUndone }) => isUndone) + 1), partsUndone };
}
