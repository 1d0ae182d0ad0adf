import type { Checkout, GitHubParts, Repository } from '../parts';
import { isSameRepository, nameOf, parseRepository } from './addresses';

type Parts = Pick<GitHubParts, 'checkouts' | 'server'>;

const NAME_IT = 'Give the repository as OWNER/REPO.';

/** The workspace's one repository. `advice` ends the error where it has none or several. */
export async function theCheckout(parts: Parts, signal: AbortSignal, advice: string = NAME_IT): Promise<Checkout> {
  const all = await parts.checkouts(signal);
  const [first] = all;
  if (!first) {
    const ways = 'as a virtual workspace or by its Git remote';
    throw new Error(`No folder of the workspace is a repository on ${parts.server().webOrigin}, ${ways}. ${advice}`);
  }
  if (all.every((other) => isSameRepository(first, other))) return first;
  throw new Error(`The workspace has several repositories: ${[...new Set(all.map(nameOf))].join(', ')}. ${advice}`);
}

/** The repository that a call names, or else the workspace's. */
export async function chooseRepository(
  parts: Parts,
  named: string | undefined,
  signal: AbortSignal,
): Promise<Repository> {
  if (named?.trim()) return parseRepository(named, parts.server());
  const { owner, repo } = await theCheckout(parts, signal);
  return { owner, repo };
}
