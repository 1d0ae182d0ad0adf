import { messageOf } from '../../../shared/errors';
import type { Edits } from '../../core/edits/edits';
import { pathIn, segmentsBelow, type WorkspacePath } from '../../core/workspace/paths';
import { blame, unknownCause, type Blame } from './blame';
import type { Check, Original } from './check';
import { MANIFESTS } from './detect';
import type { CheckRuns, Evidence } from './evidence';
import type { CommandRun, History } from './history';
import type { Verifier } from './verifier';

/**
 * Finds out whether the turn's edits made a run fail. Unless the check ran before the first edit, it runs once a turn
 * in a copy of the folder that has the journal's originals.
 */
export async function findCause(
  verifier: Verifier,
  { history, firstEdit }: Evidence,
  { check, runs }: CheckRuns,
  failed: CommandRun,
): Promise<Blame> {
  if (history.isAskedToMend) return { cause: 'asked', earlier: [] };
  const unedited = runs.findLast(({ row, card }) => row < firstEdit && card?.exitCode !== undefined);
  if (unedited) return blame(failed, unedited);
  if (failed.card?.isEdited) return unknownCause('you changed the command');

  const { turn, edits, machine } = verifier;
  const name = `${turn.chatId.slice(0, 8)}-${history.start}-${edits.workspace.folders().findIndex(({ uri }) => uri === check.folder.folder.uri)}`;
  const place = machine.scratchPath(name, check.folder.segments);
  const command = `cd ${machine.isWindows ? '/d ' : ''}${place} && ${check.inCopy ?? check.command}`;
  const known = history.runs.findLast((run) => run.automatic && !run.interrupted && run.asked.command === command);
  if (known) return blame(failed, known);
  if (verifier.hindrance(history)) return unknownCause('it was not run without the edits');

  try {
    const root = pathIn(edits.workspace, check.folder.folder, []);
    const originals = await originalsIn(edits, root, history);
    if (originals.some((original) => beginsProject(check, original))) return { cause: 'edits', earlier: [] };
    const run = () => verifier.runInCopy(check, command);
    return blame(failed, await machine.withCopy({ name, root, originals }, run, turn.signal));
  } catch (error) {
    if (turn.signal.aborted) return unknownCause('you stopped the turn');
    return unknownCause(`no copy without the edits could be made (${messageOf(error)})`);
  }
}

function beginsProject({ folder }: Check, { segments, bytes }: Original): boolean {
  return (
    !bytes && MANIFESTS.includes(segments.at(-1) ?? '') && segments.slice(0, -1).join('/') === folder.segments.join('/')
  );
}

async function originalsIn({ journal }: Edits, root: WorkspacePath, { edits }: History): Promise<Original[]> {
  const originals = new Map<string, Original>();
  for (const { record } of edits) {
    if (!record || record.command?.gap) throw new Error('The record of a change is incomplete.');
    const lost = record.command?.unrestorable.find(({ uri }) => !originals.has(uri) && segmentsBelow(root.uri, uri));
    if (lost) throw new Error(`${lost.path} has no backup.`);
    const backup = await journal.backupOf(record);
    for (const { uri, before, mode, previousMode } of record.files) {
      const segments = segmentsBelow(root.uri, uri);
      if (!segments || originals.has(uri)) continue;
      originals.set(uri, { segments, bytes: await backup(before), mode: previousMode ?? mode });
    }
  }
  return [...originals.values()];
}
