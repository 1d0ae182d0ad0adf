import { messageOf } from '../../../shared/errors';
import { sha256 } from '../hash';
import { locate, type WorkspacePath } from '../workspace/paths';
import { confirmPath } from '../workspace/resolve-path';
import type { ChangeLabel, ChangeRecord, RecordedFile } from './change-record';
import type { Edits } from './edits';
import type { Backup } from './journal';
import { readBytes, type FileWrite, type FolderChange, type Plan } from './plan';

/** What taking back some records comes to, as the files are now. A file that is already back appears in neither list. */
export interface UndoPlan extends Plan {
  /** The files that stay as they are. `reason` completes a sentence that starts with the path. */
  conflicts: { path: string; reason: string }[];
}

export interface UndoOptions {
  /** Leaves alone whatever is in a `.git` folder. */
  sparesGit?: boolean;
}

/** One file's changes, oldest first. */
type History = { record: ChangeRecord; file: RecordedFile }[];

/** Takes back one record in full, or not at all. The undo is a record too, and can be undone in turn. */
export async function undoChange(edits: Edits, id: string, row: ChangeLabel['row']): Promise<ChangeRecord> {
  const record = await edits.journal.find(id);
  if (!record) throw new Error('This change is not in the journal.');
  return edits.apply({ chatId: record.chatId, row, title: undoTitle(record.title), undoes: [id] }, async () => {
    const plan = await planUndo(edits, [record]);
    const reasons = plan.conflicts.slice(0, 3).map(({ path, reason }) => `${path} ${reason}.`);
    if (reasons.length > 0) throw new Error(`Nothing was undone. ${reasons.join(' ')}`);
    if (plan.writes.length + plan.folders.length === 0) throw new Error('This change has already been undone.');
    return plan;
  });
}

/** `records` go oldest first. No file loses a state that they do not hold. */
export async function planUndo(edits: Edits, records: ChangeRecord[], options: UndoOptions = {}): Promise<UndoPlan> {
  const histories = new Map<string, History>();
  for (const record of records) {
    for (const file of record.files) histories.set(file.uri, [...(histories.get(file.uri) ?? []), { record, file }]);
  }
  const backups = new Map<ChangeRecord, Promise<Backup>>();
  const backupOf = (record: ChangeRecord) =>
    backups.get(record) ?? backups.set(record, edits.journal.backupOf(record)).get(record)!;

  const outcomes = new Map<string, FileWrite | string | undefined>();
  for (const [uri, history] of histories) {
    const outcome = reversalOf(edits, history, backupOf, options);
    outcomes.set(uri, await outcome.catch((error: unknown) => `cannot be restored (${messageOf(error)})`));
  }
  keepStrandedCopies(records, outcomes);

  const writes = [...outcomes.values()].filter((outcome) => typeof outcome === 'object');
  return {
    // Files come back before others go, so that no crash leaves a moved file in neither place.
    writes: writes.toSorted((a, b) => Number(!a.after) - Number(!b.after)),
    folders: await foldersToReverse(edits, records, options),
    conflicts: [...outcomes].flatMap(([uri, reason]) =>
      typeof reason === 'string' ? { path: histories.get(uri)![0]!.file.path, reason } : [],
    ),
  };
}

/** The write that takes a file back, or the reason why none may. Undefined when it is back already. */
async function reversalOf(
  { workspace }: Edits,
  history: History,
  backupOf: (record: ChangeRecord) => Promise<Backup>,
  options: UndoOptions,
): Promise<FileWrite | string | undefined> {
  const { record, file: first } = history[0]!;
  const file = locate(workspace, first.uri);
  if (!file) return 'is no longer in the workspace';
  await confirmPath(workspace, file);
  const found = await readBytes(workspace, file);
  const hash = found && (await sha256(found));
  if (hash === first.before?.hash) return undefined;
  if (isSpared(file, options)) return 'is Git’s own';
  if (workspace.hasUnsavedChanges(file.uri)) return 'has unsaved changes';

  const recorded = new Set([first.before?.hash]);
  for (const {
    file: { before, after },
  } of history) {
    if (!recorded.has(before?.hash)) return 'was also changed by something else in between';
    recorded.add(after?.hash);
  }
  if (!recorded.has(hash)) return found ? 'has changed since' : 'has been deleted since';
  if (record.isBackupRemoved && first.before) return 'has no backup any more';

  const after = await (await backupOf(record))(first.before);
  const mode = found ? (await workspace.stat(file.uri))?.mode : history.findLast((step) => !step.file.after)?.file.mode;
  return { file, before: found, after, mode: found && after ? undefined : mode };
}

/** A moved file that cannot go back stays where it was moved to. */
function keepStrandedCopies(records: ChangeRecord[], outcomes: Map<string, FileWrite | string | undefined>): void {
  for (const { uri, movedFrom } of records.flatMap(({ files }) => files)) {
    const isStranded = movedFrom !== undefined && typeof outcomes.get(movedFrom) === 'string';
    if (isStranded && typeof outcomes.get(uri) === 'object') outcomes.set(uri, 'cannot be moved back');
  }
}

async function foldersToReverse(
  { workspace }: Edits,
  records: ChangeRecord[],
  options: UndoOptions,
): Promise<FolderChange[]> {
  // The oldest change of a folder says how it stood.
  const existed = new Map(
    records.toReversed().flatMap(({ folders }) => folders.map(({ uri, isCreated }) => [uri, !isCreated])),
  );
  const changes: FolderChange[] = [];
  for (const [uri, isCreated] of existed) {
    const folder = locate(workspace, uri);
    if (!folder || isSpared(folder, options)) continue;
    if (((await workspace.stat(uri)) !== undefined) !== isCreated) changes.push({ folder, isCreated });
  }
  return changes;
}

function isSpared({ segments }: WorkspacePath, { sparesGit = false }: UndoOptions): boolean {
  return sparesGit && segments.some((name) => name.toLowerCase() === '.git');
}

function undoTitle(title: string): string {
  const [, verb, rest = title] = /^(Undo|Redo): (.*)/s.exec(title) ?? [];
  return `${verb === 'Undo' ? 'Redo' : 'Undo'}: ${rest}`;
}
