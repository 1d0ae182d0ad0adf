import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Workspace } from '../core/workspace/workspace';

type Variables = Record<string, string | undefined>;

/** Where the workspace with these real paths keeps its caches. It may not exist yet. */
export function cachePathFor(roots: string[], env: Variables): string {
  const id = createHash('sha256').update(roots.join('\0')).digest('hex').slice(0, 16);
  return join(env.XDG_CACHE_HOME || join(env.HOME || homedir(), '.cache'), 'outrigger', 'sandbox', id);
}

/** The lasting folder outside a workspace that its commands may write to, also in the sandbox. Throws if it cannot be made. */
export function cacheFolderOf(workspace: Workspace, env: Variables = process.env): string {
  const paths = workspace.folders().flatMap(({ uri }) => (uri.startsWith('file:') ? fileURLToPath(uri) : []));
  const roots = paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
  const folder = cachePathFor(roots, env);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realpathSync(folder);
}
