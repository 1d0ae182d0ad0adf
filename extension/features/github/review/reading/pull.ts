import * as z from 'zod';
import type { ReviewedPull } from '../../../../../shared/github-review';
import { oneLine } from '../../../../core/text';
import { nameOf, repositoryNamed } from '../../checkouts/addresses';
import { call, readList } from '../../connection/replies';
import type { Connection, Repository } from '../../parts';
import { hunksOf, type Hunk } from './patch';

/** GitHub lists no more. */
const MOST_FILES = 3000;

export interface Target extends Repository {
  number: number;
}

/** Null for a deleted account. */
export const author = z.object({ login: z.string() }).nullish();

export const repositoryReply = z
  .object({ owner: z.object({ login: z.string() }), name: z.string() })
  .transform(({ owner, name }): Repository => ({ owner: owner.login, repo: name }));

export const listedPull = z.object({
  number: z.int(),
  title: z.string(),
  head: z.object({ ref: z.string(), sha: z.string(), repo: repositoryReply.nullish() }),
  base: z.object({ ref: z.string(), sha: z.string(), repo: repositoryReply }),
});
export type ListedPull = z.infer<typeof listedPull>;

const pullReply = listedPull.extend({
  state: z.string(),
  merged: z.boolean(),
  draft: z.boolean().optional(),
  body: z.string().nullable(),
  user: author,
  changed_files: z.int(),
});
export type Pull = z.infer<typeof pullReply>;

const fileReply = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  additions: z.int(),
  deletions: z.int(),
  patch: z.string().optional(),
});
export type ChangedFile = Omit<z.infer<typeof fileReply>, 'patch'> & { hunks: Hunk[] };

/** A pull request and its files, as of one HEAD. */
export interface Snapshot {
  pull: Pull;
  files: ChangedFile[];
}

export function pullParameters({ owner, repo, number }: Target): Record<string, unknown> {
  return { owner, repo, pull_number: number };
}

export function readPull(connection: Connection, target: Target): Promise<Pull> {
  return call(connection, 'GET /repos/{owner}/{repo}/pulls/{pull_number}', pullParameters(target), pullReply);
}

/** The list of files names no commit, so it counts only when HEAD is the same before and after it. */
export async function readSnapshot(connection: Connection, before: Pull): Promise<Snapshot> {
  const target = targetOf(before);
  const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/files';
  const { items } = await readList(connection, route, pullParameters(target), z.array(fileReply), MOST_FILES);
  const files = await Promise.all(
    items.map(async ({ patch = '', ...file }) => ({ ...file, hunks: await hunksOf(file.filename, patch) })),
  );
  const pull = await readPull(connection, target);
  if (pull.head.sha !== before.head.sha) {
    throw new Error('The pull request’s HEAD moved while its files were read. Nothing was changed: try again.');
  }
  return { pull, files };
}

/** Under the name that its repository has now. */
export function targetOf({ base, number }: ListedPull): Target {
  return { ...base.repo, number };
}

export function targetNamed({ repository, number }: ReviewedPull): Target {
  return { ...repositoryNamed(repository)!, number };
}

export function reviewedPull({ webOrigin }: Connection, { base, head, number, title }: ListedPull): ReviewedPull {
  const repository = nameOf(base.repo);
  const url = `${webOrigin}/${repository}/pull/${number}`;
  return { repository, number, title: oneLine(title, 256), url, head: head.sha };
}

export function labelOf({ repository, number }: Pick<ReviewedPull, 'repository' | 'number'>): string {
  return `${repository}#${number}`;
}

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}

export function stateOf({ merged, state, draft }: Pull): 'open' | 'draft' | 'closed' | 'merged' {
  if (state !== 'open') return merged ? 'merged' : 'closed';
  return draft ? 'draft' : 'open';
}

/** Why a file has no lines to read or to comment on. */
export function whyPatchless({ hunks, status, additions, deletions }: ChangedFile): string | undefined {
  if (hunks.length > 0) return undefined;
  if (additions + deletions > 0) return 'No patch: the change is too large for GitHub to give one';
  if (status === 'renamed') return 'No patch: only renamed, or binary, or too large';
  return 'No patch: binary, empty, too large, or only its mode changed';
}
