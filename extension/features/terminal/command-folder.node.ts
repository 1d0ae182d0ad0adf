import { fileURLToPath } from 'node:url';
import type { ToolContext } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { pathIn, type WorkspacePath } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';

export interface CommandFolder extends WorkspacePath {
  /** As this machine spells it. */
  diskPath: string;
}

/** The folder that a command runs in, by default the workspace's first. */
export async function commandFolder(
  workspace: Workspace,
  context: Pick<ToolContext, 'caution'>,
  cwd: string | undefined,
): Promise<CommandFolder> {
  const [first] = workspace.folders();
  if (!first) throw new Error('No folder is open.');
  const isFirst = !cwd?.trim() || cwd === '.';
  const place = isFirst ? pathIn(workspace, first, []) : await reachPath(workspace, context, cwd as string, 'look');
  if (!place.uri.startsWith('file:')) throw new Error(`${place.path} is not on this machine’s disk.`);
  if ((await workspace.stat(place.uri))?.kind !== 'folder') {
    const hint = place.segments[0] === place.folder.name ? `, without "${place.folder.name}" in front` : '';
    throw new Error(
      `${place.path} is not a folder, so nothing ran. Give cwd relative to the workspace${hint}, or omit it.`,
    );
  }
  return { ...place, diskPath: fileURLToPath(place.uri) };
}
