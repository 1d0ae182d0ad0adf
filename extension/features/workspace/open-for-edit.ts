import type { ToolContext } from '../../core/tool';
import { cautionOfSecret, holdsSecret, reachPath } from '../../core/workspace/access';
import type { WorkspacePath } from '../../core/workspace/paths';
import { MAX_EDIT_BYTES, readTextFile, type TextFile } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';
import { appearanceOf, nearPath, spelledOut } from './near-name';

export async function openForEdit(
  workspace: Workspace,
  { path, expectedVersion }: { path: string; expectedVersion?: string },
  context: ToolContext,
): Promise<{ file: WorkspacePath; before?: TextFile }> {
  const file = await reachPath(workspace, context, path, 'write');
  const before = await readTextFile(workspace, file, MAX_EDIT_BYTES);
  if (before && holdsSecret(workspace, path, file, before.text)) {
    // Whether a text matches, and which lines come closest, would tell the model what is in it.
    if (context.seenVersion(file.uri) !== before.version)
      throw new Error(`${file.path} may hold secrets. Read it before you edit it.`);
    cautionOfSecret(context, file, 'write');
  }
  if (expectedVersion && expectedVersion !== before?.version) {
    const advice = before ? 'Read it again.' : 'It does not exist, so leave out expectedVersion.';
    throw new Error(`${file.path} is not at version ${expectedVersion}. ${advice}`);
  }
  return { file, before };
}

/** Refuses a new file that nobody could tell from an existing one by its name. */
export async function assertNoTwin(workspace: Workspace, context: ToolContext, file: WorkspacePath): Promise<void> {
  const near = await nearPath(workspace, context, file);
  if (near && appearanceOf(near) === appearanceOf(file.path)) {
    throw new Error(`${file.path} only looks like the existing ${spelledOut(near)}. Spell it so, or use another name.`);
  }
}
