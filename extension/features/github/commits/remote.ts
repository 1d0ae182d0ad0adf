import * as z from 'zod';
import { isSameRepository, nameOf, parseRepository, repositoryNamed } from '../checkouts/addresses';
import { theCheckout } from '../checkouts/choose';
import { isFailure } from '../connection/errors';
import { call } from '../connection/replies';
import type { Checkout, Connection, GitHubParts, Repository } from '../parts';

export const sha: z.ZodString = z.string().regex(/^[\da-f]{40}$/);
export const withSha: z.ZodType<{ sha: string }> = z.object({ sha });

const repositoryReply = z.object({
  full_name: z.string(),
  default_branch: z.string(),
  permissions: z.object({ push: z.boolean() }).optional(),
});
const refReply = z.object({ object: withSha });

/** A checkout's repository as GitHub has it now, under its present name. */
export interface Remote {
  checkout: Checkout;
  connection: Connection;
  repository: Repository;
  defaultBranch: string;
  /** Undefined without a sign-in. */
  canPush?: boolean;
}

/** These tools change only a repository that the user has open. */
export async function checkoutNamed(
  parts: GitHubParts,
  named: string | undefined,
  signal: AbortSignal,
): Promise<Checkout> {
  if (!named?.trim())
    return theCheckout(parts, signal, 'This tool works on one repository that is open in the workspace.');
  const repository = parseRepository(named, parts.server());
  const checkout = (await parts.checkouts(signal)).find((one) => isSameRepository(one, repository));
  if (!checkout) throw new Error(`${nameOf(repository)} is not open in the workspace.`);
  return checkout;
}

export async function openRemote(parts: GitHubParts, checkout: Checkout, signal: AbortSignal): Promise<Remote> {
  const connection = await parts.connect('read', signal);
  const { owner, repo } = checkout;
  const reply = await call(connection, 'GET /repos/{owner}/{repo}', { owner, repo }, repositoryReply);
  const repository = repositoryNamed(reply.full_name) ?? { owner, repo };
  return { checkout, connection, repository, defaultBranch: reply.default_branch, canPush: reply.permissions?.push };
}

/** GitHub itself would answer a write only with "Not Found". */
export function assertCanPush({ canPush, repository }: Remote): void {
  if (canPush === false) throw new Error(`The signed-in account may not push to ${nameOf(repository)}.`);
}

export function defaultBranchCaution(branch: string): string {
  return `A commit to the default branch, ${branch}, always needs your approval.`;
}

/** A connection ends with the step that opened it, so `run` needs its own. */
export async function forWriting(parts: GitHubParts, remote: Remote, signal: AbortSignal): Promise<Remote> {
  const connection = await parts.connect('write', signal);
  if (connection.apiUrl !== remote.connection.apiUrl) {
    throw new Error('The setting outrigger.github.apiUrl has changed since this was approved. Nothing was sent.');
  }
  return { ...remote, connection };
}

/** `route` is such as `GET /git/trees/{tree_sha}`, below the repository. */
export function ask<Reply>(
  { connection, repository }: Remote,
  route: string,
  parameters: Record<string, unknown>,
  schema: z.ZodType<Reply>,
): Promise<Reply> {
  return call(connection, route.replace(' ', ' /repos/{owner}/{repo}'), { ...repository, ...parameters }, schema);
}

/** Undefined when there is no such branch. */
export async function headOf(remote: Remote, branch: string): Promise<string | undefined> {
  return (await unlessMissing(ask(remote, 'GET /git/ref/{ref}', { ref: `heads/${branch}` }, refReply)))?.object.sha;
}

export async function unlessMissing<Value>(request: Promise<Value>): Promise<Value | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isFailure(error, 'not-found')) return undefined;
    throw error;
  }
}

export function pageOf({ connection, repository }: Remote, page: string): string {
  return `${connection.webOrigin}/${nameOf(repository)}/${encodePath(page)}`;
}

/** vscode.dev opens only github.com's repositories. */
export function editorPageOf({ connection, repository, checkout }: Remote, branch: string): string | undefined {
  if (checkout.kind !== 'virtual' || connection.kind === 'enterprise') return undefined;
  return `https://vscode.dev/github/${nameOf(repository)}/tree/${encodePath(branch)}`;
}

function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}
