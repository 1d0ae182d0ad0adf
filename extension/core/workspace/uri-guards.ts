import { isHidden } from './hidden-files';
import { locate, splitUri } from './paths';
import { resolveLinks } from './resolve-path';
import { isLikelySecret } from './secrets';
import type { Workspace } from './workspace';

/** By its own name, or by its target's where the host can tell that. Throws when the rules cannot be read. */
export async function isHiddenUri(workspace: Workspace, uri: string): Promise<boolean> {
  const realUri = await workspace.realUri(uri).catch(() => undefined);
  const named = locate(workspace, uri);
  const target = named
    ? await resolveLinks(workspace, named).catch(() => named)
    : realUri && locate(workspace, realUri);
  for (const place of [named, target]) if (place && (await isHidden(workspace, place))) return true;
  return false;
}

/** By its text, its own name or its target's. */
export async function isSecretUri(workspace: Workspace, uri: string, text: string): Promise<boolean> {
  const realUri = await workspace.realUri(uri).catch(() => undefined);
  return [uri, realUri ?? uri].some((name) => isLikelySecret(splitUri(name).segments.join('/'), text));
}
