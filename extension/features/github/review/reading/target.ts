import * as z from 'zod';
import type { ToolContext } from '../../../../core/tool';
import { isSameRepository, nameOf, parseRepository } from '../../checkouts/addresses';
import { isFailure } from '../../connection/errors';
import { call, readList } from '../../connection/replies';
import type { Checkout, Connection, Repository } from '../../parts';
import type { ReviewParts } from '../parts';
import type { Diagnostic } from './diagnostic';
import { listedPull, readPull, repositoryReply, targetOf, type ListedPull, type Pull, type Target } from './pull';
import { parsePullAddress } from './pull-address';
import { PullExtension } from './pull-extension';

const MOST_OPEN_PULLS = 300;

const aboutRepository = repositoryReply.in.extend({ default_branch: z.string(), parent: repositoryReply.nullish() });

export const targetArguments = z.object({
  url: z.string().optional().describe('The pull request’s address'),
  repository: z.string().optional().describe('OWNER/REPO. By default the workspace’s'),
  number: z.int().positive().optional().describe('By default the workspace’s or the current branch’s pull request'),
});
type Named = z.infer<typeof targetArguments>;

type Via = 'url' | 'number' | 'workspace' | 'branch' | 'extension-visible' | 'extension-active';
type Search = { target: Target; via: Via } | { candidates: ListedPull[] };
export type Resolution = { pull: Pull; via: Via } | { candidates: ListedPull[] };

/** What one call reads with. */
export interface Reading {
  parts: ReviewParts;
  context: ToolContext;
  connection: Connection;
  diagnostics: Diagnostic[];
}

export async function startReading(parts: ReviewParts, context: ToolContext): Promise<Reading> {
  return { parts, context, connection: await parts.connect('read', context.signal), diagnostics: [] };
}

export async function resolveTarget(reading: Reading, named: Named): Promise<Resolution> {
  const found = await search(reading, named);
  if ('candidates' in found) return found;
  try {
    return { pull: await readPull(reading.connection, found.target), via: found.via };
  } catch (error) {
    // As an error, it leads to the offer of a sign-in.
    if (!isFailure(error, 'not-found') || !reading.connection.isSignedIn) throw error;
    const message = `${nameOf(found.target)}#${found.target.number}: ${error.message}`;
    reading.diagnostics.push({ code: 'not-found', message });
    return { candidates: [] };
  }
}

async function search(reading: Reading, { url, repository, number }: Named): Promise<Search> {
  const { parts, context, connection, diagnostics } = reading;
  const wanted = repository?.trim() ? parseRepository(repository, connection) : undefined;
  const isWanted = (one: Repository) => !wanted || isSameRepository(wanted, one);
  if (url?.trim()) {
    const target = parsePullAddress(url, connection);
    if (isWanted(target) && (number ?? target.number) === target.number) return { target, via: 'url' };
    throw new Error('The url names another pull request than repository and number do. Give only one of them.');
  }
  if (wanted && number) return { target: { ...wanted, number }, via: 'number' };

  const checkouts = (await parts.checkouts(context.signal)).filter(isWanted);
  const places = new Set(checkouts.map((one) => JSON.stringify([nameOf(one).toLowerCase(), number ?? one.at])));
  const checkout = places.size === 1 ? checkouts[0] : undefined;
  if (!checkout) {
    const what = places.size > 1 ? 'has several repositories or branches' : 'has no such repository on this GitHub';
    diagnostics.push({ code: 'no-repository', message: `The workspace ${what}.` });
  }
  if (number) return checkout ? { target: targetIn(checkout, number), via: 'number' } : { candidates: [] };

  const found = checkout ? await searchCheckout(reading, checkout) : { candidates: [] };
  if ('target' in found) return found;
  const fallback = await new PullExtension(parts, context, diagnostics).findTarget();
  return fallback && isWanted(fallback.target) ? fallback : found;
}

function targetIn({ owner, repo }: Repository, number: number): Target {
  return { owner, repo, number };
}

async function searchCheckout({ connection, diagnostics }: Reading, checkout: Checkout): Promise<Search> {
  const { owner, repo, at, kind } = checkout;
  if (at && 'pullRequest' in at) return { target: targetIn(checkout, at.pullRequest), via: 'workspace' };
  if (at ? !('branch' in at) : kind === 'clone') {
    diagnostics.push({ code: 'no-branch', message: 'The workspace is not on a branch.' });
    return { candidates: [] };
  }

  const about = await call(connection, 'GET /repos/{owner}/{repo}', { owner, repo }, aboutRepository);
  const own = { owner: about.owner.login, repo: about.name };
  const branch = at && 'branch' in at ? at.branch : about.default_branch;
  async function openPulls(base: Repository, head?: string): Promise<ListedPull[]> {
    const [route, query] = ['GET /repos/{owner}/{repo}/pulls', { ...base, state: 'open', ...(head && { head }) }];
    const { items, isTruncated } = await readList(connection, route, query, z.array(listedPull), MOST_OPEN_PULLS);
    const message = `Only the newest ${MOST_OPEN_PULLS} open pull requests of ${nameOf(base)} were searched.`;
    if (isTruncated) diagnostics.push({ code: 'list-truncated', message });
    return items.filter((pull) => pull.head.ref === branch);
  }

  // A fork's pull request lies in its parent.
  const bases = about.parent ? [own, about.parent] : [own];
  const lists = await Promise.all(bases.map((base) => openPulls(base, `${own.owner}:${branch}`)));
  const exact = lists.flat().filter(({ head }) => head.repo && isSameRepository(head.repo, own));
  if (exact.length === 1) return { target: targetOf(exact[0]!), via: 'branch' };
  if (exact.length > 1) {
    const message = `${exact.length} open pull requests come from the current branch.`;
    diagnostics.push({ code: 'several-matches', message });
    return { candidates: exact };
  }
  const candidates = await openPulls(own);
  const others = candidates.length > 0 ? ' The candidates come from branches of that name in forks.' : '';
  diagnostics.push({ code: 'no-match', message: `No open pull request comes from the current branch.${others}` });
  return { candidates };
}
