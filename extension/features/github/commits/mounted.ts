import * as z from 'zod';
import { nameOf } from '../checkouts/addresses';
import { isFailure } from '../connection/errors';
import type { GitHubParts } from '../parts';
import { ask, editorPageOf, headOf, sha, withSha, type Remote } from './remote';

const pullReply = z.object({
  head: z.object({ sha, ref: z.string(), repo: z.object({ full_name: z.string() }).nullable() }),
});

/** What the workspace was opened at. */
export interface Mounted {
  /** Such as "branch main". */
  name: string;
  /** Absent unless it is a branch of this repository. */
  branch?: string;
  /** Where it is on GitHub now. Absent where GitHub does not have it. */
  head?: string;
  /** The commit that the files come from. Where nothing tells, it is the earliest HEAD that this window has seen. */
  origin?: string;
}

interface Memory {
  firstHeads: Map<string, string>;
  /** Each version of a file that this window has committed. */
  committed: Set<string>;
}

const memories = new WeakMap<GitHubParts, Memory>();

export function memoryOf(parts: GitHubParts): Memory {
  let memory = memories.get(parts);
  if (!memory) memories.set(parts, (memory = { firstHeads: new Map(), committed: new Set() }));
  return memory;
}

export async function findMounted(parts: GitHubParts, remote: Remote): Promise<Mounted> {
  const { folder, shownCommit } = remote.checkout;
  const mounted = await resolve(remote);
  const { firstHeads } = memoryOf(parts);
  const key = `${folder.uri} ${mounted.name}`;
  if (mounted.head && !firstHeads.has(key)) firstHeads.set(key, mounted.head);
  return { ...mounted, origin: shownCommit ?? firstHeads.get(key) };
}

async function resolve(remote: Remote): Promise<Mounted> {
  const { kind, at = { branch: remote.defaultBranch } } = remote.checkout;
  if ('commit' in at) return { name: 'a detached commit', head: at.commit };
  if ('tag' in at) return { name: `tag ${at.tag}`, head: await commitOfTag(remote, at.tag) };
  if ('pullRequest' in at) {
    const { head } = await ask(remote, 'GET /pulls/{pull_number}', { pull_number: at.pullRequest }, pullReply);
    const branch = head.repo?.full_name === nameOf(remote.repository) ? head.ref : undefined;
    return {
      name: `pull request #${at.pullRequest}${branch ? `, branch ${branch}` : ', from a fork'}`,
      branch,
      head: head.sha,
    };
  }
  const head = await headOf(remote, at.branch);
  // A virtual folder's address may not say whether a name is a branch or a tag.
  const tagged = !head && kind === 'virtual' && (await commitOfTag(remote, at.branch));
  return tagged ? { name: `tag ${at.branch}`, head: tagged } : { name: `branch ${at.branch}`, branch: at.branch, head };
}

async function commitOfTag(remote: Remote, tag: string): Promise<string | undefined> {
  try {
    return (await ask(remote, 'GET /commits/{ref}', { ref: `tags/${tag}` }, withSha)).sha;
  } catch (error) {
    if (isFailure(error, 'not-found', 'invalid')) return undefined;
    throw error;
  }
}

/** For the result of a change to `branch` on GitHub. */
export function whatStayed(remote: Remote, mounted: Mounted, branch: string): string {
  if (remote.checkout.kind === 'clone') {
    return `The local clone has not changed: it is still on ${mounted.name}, with the same files and commits. A fetch brings this in.`;
  }
  const address = editorPageOf(remote, branch);
  const stayed = `The mounted workspace did not switch or reload: it is still on ${mounted.name}, with its changes pending in Source Control.`;
  return address ? `${stayed} The user can open the branch at ${address}` : stayed;
}
