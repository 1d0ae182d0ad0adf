import type { ToolContext } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { pathIn, type WorkspacePath } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';

const INVISIBLE = /[\u200B-\u200D\u2060\uFEFF]/g;

/** What two names share when they look the same on screen. */
export function appearanceOf(name: string): string {
  return name.normalize().replace(INVISIBLE, '').replace(/\s/g, ' ');
}

/**
 * For a path that does not exist: the only one within the chat's reach that differs from it in nothing but spaces and
 * the composition of its letters.
 */
export async function nearPath(
  workspace: Workspace,
  { scope }: Pick<ToolContext, 'scope'>,
  { folder, segments }: WorkspacePath,
): Promise<string | undefined> {
  const fold = (name: string) => appearanceOf(name).replaceAll(' ', '');
  const found: string[] = [];
  for (const wanted of segments) {
    const entries = await workspace.list(pathIn(workspace, folder, found).uri).catch(() => []);
    const names = entries.map(({ name }) => name);
    const [only, another] = names.includes(wanted) ? [wanted] : names.filter((name) => fold(name) === fold(wanted));
    if (only === undefined || another !== undefined) return undefined;
    found.push(only);
  }
  if (found.join('/') === segments.join('/')) return undefined;
  const { path } = pathIn(workspace, folder, found);
  return reachPath(workspace, { scope, caution() {} }, path, 'look').then(
    () => path,
    () => undefined,
  );
}

/** As a JSON string in which all that a model could mistype is escaped. */
export function spelledOut(path: string): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(path).replace(/(?! )[\s\p{Cf}\p{M}\u1100-\u11FF]/gu, (odd) => odd.replace(/[^]/g, escape));
}

export async function missingFile(
  workspace: Workspace,
  context: Pick<ToolContext, 'scope'>,
  file: WorkspacePath,
): Promise<Error> {
  const near = await nearPath(workspace, context, file);
  const advice = near
    ? `If you mean ${spelledOut(near)}, spell it so.`
    : 'Find the right path with workspace_list_files.';
  return new Error(`${file.path} does not exist. ${advice}`);
}
