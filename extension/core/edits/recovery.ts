import { locate } from '../workspace/paths';
import { confirmPath } from '../workspace/resolve-path';
import type { Workspace } from '../workspace/workspace';
import type { ChangeRecord } from './change-record';
import type { Journal } from './journal';
import { progressOf, readBytes, type Plan } from './plan';
import { mendMode, rollBack } from './writing';

/**
 * Ends a transaction that a crash left open: one that wrote every file stands, and any other is rolled back. Returns
 * what to tell the user, if anything. On a full disk it throws, and the transaction stays open.
 */
export async function settle(
  workspace: Workspace,
  journal: Journal,
  record: ChangeRecord,
): Promise<string | undefined> {
  const plan = await planOf(workspace, journal, record);
  // No file is written before the whole backup is.
  if (!plan) return void (await journal.discard(record));

  const progress = await Promise.all(
    plan.writes.map((write) =>
      readBytes(workspace, write.file).then(
        (found) => progressOf(write, found),
        () => 'other',
      ),
    ),
  );
  const gone = record.files.filter(({ uri }) => !locate(workspace, uri));
  const isWhole = gone.length === 0 && progress.length > 0 && progress.every((step) => step === 'after');
  if (isWhole) {
    // The bytes are what counts, and a failure here must not hold up every later edit.
    await Promise.allSettled(
      plan.writes.map((write) => confirmPath(workspace, write.file).then(() => mendMode(workspace, write))),
    );
    return void (await journal.commit(record));
  }

  const rollback = await rollBack(workspace, plan);
  if (rollback.lacksRoom) throw new Error(rollback.problems.join(' '));
  const problems = [...gone.map(({ path }) => `${path} is no longer in the workspace.`), ...rollback.problems];
  if (problems.length > 0) {
    await journal.commit({ ...record, isPartial: true });
    return `“${record.title}” was interrupted. ${problems.join(' ')} Its backup is kept.`;
  }
  await journal.discard(record);
  const hadBegun = progress.some((step) => step !== 'before');
  return hadBegun ? `“${record.title}” was interrupted halfway, and has been rolled back.` : undefined;
}

/** The part of the record that lies in the workspace. Undefined when its backup is not whole. */
async function planOf(workspace: Workspace, journal: Journal, record: ChangeRecord): Promise<Plan | undefined> {
  const backup = await journal.backupOf(record);
  const plan: Plan = { writes: [], folders: [] };
  for (const { uri, mode, previousMode, movedFrom, before, after } of record.files) {
    const sides = await Promise.all([backup(before), backup(after)]).catch(() => undefined);
    if (!sides) return undefined;
    const file = locate(workspace, uri);
    if (file) plan.writes.push({ file, mode, previousMode, movedFrom, before: sides[0], after: sides[1] });
  }
  for (const { uri, isCreated } of record.folders) {
    const folder = locate(workspace, uri);
    if (folder) plan.folders.push({ folder, isCreated });
  }
  return plan;
}
