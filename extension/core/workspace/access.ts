import type { ToolContext } from '../tool';
import { HIDING_FILE, isHidden } from './hidden-files';
import { parsePath, type WorkspacePath } from './paths';
import { resolveLinks } from './resolve-path';
import { isLikelySecret } from './secrets';
import type { Workspace } from './workspace';

/**
 * The one way from a model's path to a file. It refuses what is outside the chat's scope or hidden, and makes the call
 * ask for what is protected or secret. A link counts under its own name and its target's.
 */
export async function reachPath(
  workspace: Workspace,
  context: Pick<ToolContext, 'scope' | 'caution'>,
  spelled: string,
  intent: 'look' | 'read' | 'write',
): Promise<WorkspacePath> {
  const named = parsePath(workspace, spelled);
  const [file] = await Promise.all([resolveLinks(workspace, named), assertShown(workspace, named)]);
  if (file.uri !== named.uri) await assertShown(workspace, file, named.path);

  const { scope } = context;
  if (scope?.kind === 'file' && ![named.uri, file.uri].includes(scope.uri)) {
    throw new Error(`The user has limited this chat to ${scope.path}, so ${named.path} is out of reach.`);
  }
  if (intent === 'write') {
    const place = await (await import('./protected-paths')).protectedPlaceOf(workspace, named, file);
    if (place) context.caution(`Changes to ${place} always need your approval.`);
  }
  if (intent !== 'look' && holdsSecret(workspace, spelled, file, '')) cautionOfSecret(context, file, intent);
  return file;
}

/** Judges a file that was reached as `spelled` by both of its names, and by its text. */
export function holdsSecret(workspace: Workspace, spelled: string, file: WorkspacePath, text: string): boolean {
  return isLikelySecret(file.path, text) || isLikelySecret(parsePath(workspace, spelled).path, '');
}

export function cautionOfSecret(
  { caution }: Pick<ToolContext, 'caution'>,
  { path }: WorkspacePath,
  intent: 'read' | 'write' = 'read',
): void {
  caution(
    `${path} may hold secrets${intent === 'read' ? ', and the model’s server gets all that the agent reads' : ''}.`,
  );
}

async function assertShown(workspace: Workspace, place: WorkspacePath, path = place.path): Promise<void> {
  if (await isHidden(workspace, place)) throw new Error(`The user has hidden ${path} from you, in ${HIDING_FILE}.`);
}
