import { sha256 } from '../../../core/hash';
import { parsePath, type WorkspacePath } from '../../../core/workspace/paths';
import { readTextFile, type TextFile } from '../../../core/workspace/text-file';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Catalog } from '../catalog';
import { MOST_SKILL_BYTES } from '../skill';

export interface Target {
  file: WorkspacePath;
  content: TextFile;
  digest: string;
}

/** The saved `SKILL.md` that wins this name now. Throws unless it may be changed, and unless it is `expected`. */
export async function findTarget(
  workspace: Workspace,
  catalog: Catalog,
  name: string,
  expected?: { uri: string; path: string },
): Promise<Target> {
  const { origin, location } = (await catalog.named(name, { among: await catalog.fresh() })).info;
  if (origin !== 'workspace') {
    throw new Error(`The skill ${name} comes from ${location}. Only a skill in the workspace can be refined.`);
  }
  const file = parsePath(workspace, location);
  if (expected && file.uri !== expected.uri) {
    throw new Error(
      file.path === expected.path
        ? 'The workspace has moved since this revision was made.'
        : `The skill ${name} is now ${file.path}, and this revision is for ${expected.path}.`,
    );
  }
  const { folder, segments } = file;
  const stats = await Promise.all(
    segments.map((_, index) => workspace.stat(workspace.join(folder.uri, segments.slice(0, index + 1)))),
  );
  if (stats.some((stat) => stat?.isLink))
    throw new Error(`${file.path} goes through a symbolic link, so it cannot be refined.`);
  if (workspace.hasUnsavedChanges(file.uri))
    throw new Error(`${file.path} has unsaved changes. Save or revert them first.`);
  const content = await readTextFile(workspace, file, MOST_SKILL_BYTES);
  if (!content?.bytes) throw new Error(`${file.path} is gone.`);
  return { file, content, digest: await sha256(content.bytes) };
}
