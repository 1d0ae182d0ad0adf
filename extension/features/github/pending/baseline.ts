import type { Baseline, BaselineFile, BaselineInventory } from '../../../core/workspace/baseline';
import { MAX_EDIT_BYTES } from '../../../core/workspace/text-file';
import { nameOf } from '../checkouts/addresses';
import { findMounted } from '../commits/mounted';
import { openRemote } from '../commits/remote';
import { kindOf, Trees } from '../commits/trees';
import type { GitHubParts } from '../parts';

/** The HEAD on GitHub, for a workspace that is one virtual repository. */
export async function findBaseline(parts: GitHubParts, signal: AbortSignal): Promise<Baseline | undefined> {
  if (parts.workspace.folders().length !== 1) return undefined;
  const [checkout] = await parts.checkouts(signal);
  if (checkout?.kind !== 'virtual') return undefined;
  const remote = await openRemote(parts, checkout, signal);
  const { name, head, origin } = await findMounted(parts, remote);
  if (!head) throw new Error(`${nameOf(remote.repository)} has no ${name} on ${remote.connection.host}.`);
  const trees = new Trees(remote);
  const moved = `HEAD has moved since the workspace’s files came from ${origin}. Some differences may be newer commits that the workspace lacks, and committing those files would undo them.`;
  return {
    folder: checkout.folder,
    name: `${nameOf(remote.repository)}, ${name}, at HEAD ${head}`,
    warning: origin === head ? undefined : moved,
    list: (segments) => listFiles(trees, head, checkout.prefix, segments),
    read: ({ hash }) => trees.bytesOf(hash, MAX_EDIT_BYTES),
  };
}

async function listFiles(trees: Trees, head: string, prefix: string, segments: string[]): Promise<BaselineInventory> {
  const start = await trees.find(head, [...prefix.split('/').filter(Boolean), ...segments]);
  const isAbove = start && start.path.split('/').length < prefix.split('/').length - 1 + segments.length;
  // What lies in a submodule or behind a link is neither in this tree nor missing from it.
  if (!start || isAbove) return { files: new Map(), isComplete: !start || kindOf(start) === 'file' };

  const below = kindOf(start) === 'folder' ? await trees.read(start.sha, { recursive: '1' }) : undefined;
  const files = new Map<string, BaselineFile>();
  for (const entry of below?.tree ?? [start]) {
    const kind = kindOf(entry);
    const path = [...segments, ...(below ? [entry.path] : [])].join('/');
    if (kind !== 'folder') files.set(path, { kind, hash: entry.sha, size: entry.size });
  }
  return { files, isComplete: !below?.truncated };
}
