import { locate, parsePath } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';
import type { Check, Machine } from './check';
import { detectChecks, isProse } from './detect';
import type { CommandRun, Edit, History } from './history';
import { resultOf } from './result';
import { runsAllOf, splitFolder } from './same-command';

/** The checks that a turn's edits call for, and what has been run of each. */
export interface Evidence {
  history: History;
  /** The rows of the first and the last edit that a check could notice. */
  firstEdit: number;
  lastEdit: number;
  checks: CheckRuns[];
}

export interface CheckRuns {
  check: Check;
  runs: CommandRun[];
}

export async function gatherEvidence(workspace: Workspace, history: History, machine: Machine): Promise<Evidence> {
  const filesOf = ({ record }: Edit) =>
    (record?.files ?? []).flatMap(({ uri, path }) => (isProse(path) ? [] : (locate(workspace, uri) ?? [])));
  const except = (edits: Edit[], runs: CommandRun[]) => edits.filter(({ row }) => !runs.some((run) => run.row === row));
  const runsOf = (check: Check) => history.runs.filter((run) => isRunOf(workspace, check, run));

  // What a check itself writes, such as coverage, is no edit. Otherwise each run would call for another.
  const changes = except(
    history.edits,
    history.runs.filter(({ automatic }) => automatic),
  );
  const candidates = await detectChecks(workspace, changes.flatMap(filesOf), machine);
  const others = except(changes, candidates.flatMap(runsOf));
  const edits = others.filter((edit) => !edit.record || filesOf(edit).length > 0);
  const last = others.findLast((edit) => edits.includes(edit) || isIncomplete(edit));
  const checks = await detectChecks(workspace, edits.flatMap(filesOf), machine);
  return {
    history,
    firstEdit: edits[0]?.row ?? Infinity,
    lastEdit: last?.row ?? Infinity,
    checks: checks.map((check) => ({ check, runs: runsOf(check) })),
  };
}

/** A command changed more than its record holds, or may have. */
function isIncomplete({ record }: Edit): boolean {
  const { gap, unrestorable = [] } = record?.command ?? {};
  return gap !== undefined || unrestorable.length > 0;
}

function isRunOf(workspace: Workspace, check: Check, run: CommandRun): boolean {
  const { asked, card, automatic, interrupted, outcome } = run;
  if (interrupted) return false;
  if (automatic) return asked.command === check.command && asked.cwd === check.folder.path;
  // A run of the model's that came to nothing, perhaps under too short a deadline, leaves the check still to be made.
  if (outcome !== 'denied' && ['not-run', 'unfinished'].includes(resultOf(run).status)) return false;
  const { folder, rest } = splitFolder(card?.command ?? asked.command);
  return runsAllOf(check, rest) && uriOf(workspace, card?.cwd ?? asked.cwd ?? '.', folder) === check.folder.uri;
}

function uriOf(workspace: Workspace, cwd: string, folder: string): string | undefined {
  try {
    return parsePath(workspace, folder.startsWith('/') ? folder : `${cwd.replace(/^\d+:$/, '$&.')}/${folder}`).uri;
  } catch {
    return undefined;
  }
}
