import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Workspace } from '../core/workspace/workspace';

/** The lasting folder outside a workspace that its commands may write to, also in the sandbox. Throws if it cannot be made. */
export function cacheFolderOf(workspace: Workspace, env: Record<string, string | undefined> = process.env): string {
  const paths = workspace.folders().flatMap(({ uri }) => (uri.startsWith('file:') ? fileURLToPath(uri) : []));
  const roots = paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
  const id = createHash('sha256').update(roots.join('\0')).digest('hex').slice(0, 16);
  const folder = join(env.XDG_CACHE_HOME || join(env.HOME || homedir(), '.cache'), 'outrigger', 'sandbox', id);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realpathSync(folder);
}
