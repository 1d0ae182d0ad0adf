import { messageOf } from '../../../shared/errors';
import { sha256 } from '../hash';
import { locate, pathIn, type WorkspacePath } from '../workspace/paths';
import { confirmPath } from '../workspace/resolve-path';
import type { Workspace } from '../workspace/workspace';
import type { ChangeLabel, ChangeRecord, RecordedFile } from './change-record';
import type { Edits } from './edits';
import type { Backup } from './journal';
import { progressOf, readBytes, type FileWrite, type Plan } from './plan';
import { reverseFolders } from './undo-folders';
import { reverseMode } from './undo-modes';

/** A command can change thousands. */
const FILES_AT_ONCE = 16;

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
  const label = { chatId: record.chatId, row, title: undoTitle(record.title), undoes: [id] };
  return edits.apply(label, () => planWholeUndo(edits, [record], 'undone'));
}

/** Throws unless all of it can go back, and something does. */
export async function planWholeUndo(edits: Edits, records: ChangeRecord[], done: 'undone' | 'redone'): Promise<Plan> {
  const plan = await planUndo(edits, records);
  const reasons = plan.conflicts.slice(0, 3).map(({ path, reason }) => `${path} ${reason}.`);
  if (reasons.length > 0) throw new Error(`Nothing was ${done}. ${reasons.join(' ')}`);
  if (plan.writes.length + plan.folders.length === 0) throw new Error(`This change has already been ${done}.`);
  return plan;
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
  const all = [...histories];
  for (let start = 0; start < all.length; start += FILES_AT_ONCE) {
    const reversals = all.slice(start, start + FILES_AT_ONCE).map(async ([uri, history]) => {
      const outcome = reversalOf(edits, history, backupOf, options);
      return [uri, await outcome.catch((error: unknown) => `cannot be restored (${messageOf(error)})`)] as const;
    });
    for (const [uri, outcome] of await Promise.all(reversals)) outcomes.set(uri, outcome);
  }
  linkMoves(records, outcomes);
  linkCases(outcomes);

  const writes = [...outcomes.values()].filter((outcome) => typeof outcome === 'object');
  const { folders, occupied } = await reverseFolders(edits.workspace, records, writes, (at) => isSpared(at, options));
  const staying = [...outcomes].flatMap(([uri, reason]) =>
    typeof reason === 'string' ? { path: histories.get(uri)![0]!.file.path, reason } : [],
  );
  return {
    // Files come back before others go, so that no crash leaves a moved file in neither place.
    writes: writes.toSorted((a, b) => Number(!a.after) - Number(!b.after)),
    folders,
    conflicts: [...staying, ...occupied.map(({ path }) => ({ path: `${path}/`, reason: 'is not an empty folder' }))],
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
  const steps = history.map((step) => step.file);
  const modes = reverseMode(steps, found && (await workspace.stat(file.uri)));
  if (hash === first.before?.hash && modes.previousMode === undefined) return undefined;
  if (isSpared(file, options)) return 'is Git’s own';
  if (workspace.hasUnsavedChanges(file.uri)) return 'has unsaved changes';
  const doubt = steps.find((step) => step.doubt)?.doubt;
  if (doubt) return `${doubt}, so only Undo file in Changes takes it back`;

  const recorded = new Set([first.before?.hash]);
  for (const { before, after } of steps) {
    if (!recorded.has(before?.hash)) return 'was also changed by something else in between';
    recorded.add(after?.hash);
  }
  if (!recorded.has(hash) && !(await isLeftTorn(history.at(-1)!, found, backupOf))) {
    return found ? 'has changed since' : 'has been deleted since';
  }
  const obstacle = found ? undefined : await fileAbove(workspace, file);
  if (obstacle) return `cannot come back while ${obstacle.path} is a file`;
  if (record.isBackupRemoved && first.before) return 'has no backup any more';

  const after = await (await backupOf(record))(first.before);
  return { file, before: found, after, ...modes };
}

/** A transaction that broke off may have left only the start of a file, and its backup is kept for just that. */
async function isLeftTorn(
  { record, file }: History[number],
  found: Uint8Array | undefined,
  backupOf: (record: ChangeRecord) => Promise<Backup>,
): Promise<boolean> {
  if (!record.isPartial || record.isBackupRemoved) return false;
  const backup = await backupOf(record);
  return progressOf({ before: await backup(file.before), after: await backup(file.after) }, found) === 'torn';
}

/** A file that stands where one of this one's folders should be. */
async function fileAbove(
  workspace: Workspace,
  { folder, segments }: WorkspacePath,
): Promise<WorkspacePath | undefined> {
  for (let depth = segments.length - 1; depth > 0; depth--) {
    const place = pathIn(workspace, folder, segments.slice(0, depth));
    const stat = await workspace.stat(place.uri);
    if (stat) return stat.kind === 'folder' ? undefined : place;
  }
  return undefined;
}

/** A moved file that cannot go back stays where it was moved to. One that can is recorded as a move in turn. */
function linkMoves(records: ChangeRecord[], outcomes: Map<string, FileWrite | string | undefined>): void {
  const origins = new Map<string, string>();
  for (const { uri, movedFrom } of records.flatMap(({ files }) => files)) {
    if (movedFrom === undefined) continue;
    const origin = origins.get(movedFrom) ?? movedFrom;
    origins.set(uri, origin);
    if (origin === uri || typeof outcomes.get(uri) !== 'object') continue;
    const back = outcomes.get(origin);
    if ([back, outcomes.get(movedFrom)].some((outcome) => typeof outcome === 'string')) {
      outcomes.set(uri, 'cannot be moved back');
    } else if (typeof back === 'object' && back.after) back.movedFrom = uri;
  }
}

/** Where case does not count, a file whose name changed only in case is the one file under both names. */
function linkCases(outcomes: Map<string, FileWrite | string | undefined>): void {
  const staying = new Set(
    [...outcomes].flatMap(([uri, outcome]) => (typeof outcome === 'string' ? uri.toLowerCase() : [])),
  );
  for (const [uri, outcome] of outcomes) {
    const isRemoval = typeof outcome === 'object' && !outcome.after;
    if (isRemoval && staying.has(uri.toLowerCase())) outcomes.set(uri, 'cannot be moved back');
  }
}

function isSpared({ segments }: WorkspacePath, { sparesGit = false }: UndoOptions): boolean {
  return sparesGit && segments.some((name) => name.toLowerCase() === '.git');
}

function undoTitle(title: string): string {
  const [, verb, rest = title] = /^(Undo|Redo): (.*)/s.exec(title) ?? [];
  return `${verb === 'Undo' ? 'Redo' : 'Undo'}: ${rest}`;
}
