import type { Card, DiffCardData, FileDiff } from '../../../shared/cards';
import { encodeChange, type FileChange } from '../../core/edits/file-change';
import { describeChange } from '../../core/edits/file-diff';
import { applyChanges } from '../../core/edits/transaction';
import type { PreparedCall, ToolContext } from '../../core/tool';
import type { WorkspacePath } from '../../core/workspace/paths';
import { resolvePath } from '../../core/workspace/resolve-path';
import { MAX_EDIT_BYTES, readTextFile, type TextFile } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';

/** Recorded in place of a version when the model has changed a file without knowing all that is in it. */
const UNSEEN = 'unseen';

export async function openForEdit(
  workspace: Workspace,
  { path, expectedVersion }: { path: string; expectedVersion?: string },
): Promise<{ file: WorkspacePath; before?: TextFile }> {
  const file = await resolvePath(workspace, path);
  const before = await readTextFile(workspace, file, MAX_EDIT_BYTES);
  if (expectedVersion && expectedVersion !== before?.version) {
    const advice = before ? 'Read it again.' : 'It does not exist, so leave out expectedVersion.';
    throw new Error(`${file.path} is not at version ${expectedVersion}. ${advice}`);
  }
  return { file, before };
}

export async function prepareEdit(
  workspace: Workspace,
  change: FileChange,
  context: ToolContext,
): Promise<PreparedCall> {
  const { file, before, text } = change;
  if (before?.text === text) throw new Error(`${file.path} already has this text, so there is nothing to change.`);
  // Nobody should be asked to approve what cannot be written.
  await encodeChange(workspace, change);
  const diff = await describeChange(change, context.blobs);
  const wasSeen = !before || context.seenVersion(file.uri) === before.version;
  return {
    title: `${before ? 'Edit' : 'Create'} ${file.path}`,
    card: diffCard(diff),
    async run(runContext) {
      const [saved] = await applyChanges(workspace, [change], runContext);
      const done = `${before ? 'Edited' : 'Created'} ${file.path} (+${diff.added} -${diff.removed}).`;
      if (saved && saved.text !== text) {
        return {
          content: `${done} Saving changed it further, probably by formatting. Read it before you edit it again.`,
          card: diffCard(await describeChange({ ...change, text: saved.text }, runContext.blobs)),
          versions: { [file.uri]: UNSEEN },
        };
      }
      const version = wasSeen ? saved?.version : undefined;
      return { content: version ? `${done} Version ${version}.` : done, versions: { [file.uri]: version ?? UNSEEN } };
    },
  };
}

function diffCard(diff: FileDiff): Card {
  return { kind: 'diff', data: { files: [diff] } satisfies DiffCardData };
}
