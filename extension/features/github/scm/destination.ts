import { findMounted } from '../commits/mounted';
import { openRemote } from '../commits/remote';
import type { GitHubParts } from '../parts';

/** Source Control does not tell where it commits, so this goes by the workspace. Undefined where nothing tells. */
export async function findDestination(
  parts: GitHubParts,
  signal: AbortSignal,
): Promise<{ name: string; isDefault: boolean } | undefined> {
  try {
    const [checkout] = await parts.checkouts(signal);
    if (!checkout || parts.workspace.folders().length > 1) return undefined;
    const remote = await openRemote(parts, checkout, signal);
    const { branch } = await findMounted(parts, remote);
    return branch ? { name: branch, isDefault: branch === remote.defaultBranch } : undefined;
  } catch {
    signal.throwIfAborted();
    return undefined;
  }
}
