import * as z from 'zod';
import { toBase64 } from '../../../../shared/base64';
import { messageOf } from '../../../../shared/errors';
import { GitHubError, isFailure } from '../connection/errors';
import type { CommitInput } from '.';
import { assertHead } from './moved-head';
import { ask, withSha, type Remote } from './remote';
import type { Staged } from './staging';

/** Returns the branch's new HEAD. */
export async function publish(remote: Remote, input: CommitInput, files: Staged[]): Promise<string> {
  const { branch, expectedHead } = input;
  await assertHead(remote, branch, expectedHead);
  const sha = await createCommit(remote, input, files).catch((error: unknown) => {
    throw beforeTheBranch(error, files);
  });
  // GitHub refuses all but a fast-forward, and after a reset this commit would be one.
  await assertHead(remote, branch, expectedHead);
  try {
    await ask(
      remote,
      'PATCH /git/refs/{ref}',
      { ref: `heads/${branch}`, sha, force: false },
      z.object({ object: withSha }),
    );
  } catch (error) {
    if (isFailure(error, 'invalid', 'conflict')) await assertHead(remote, branch, expectedHead);
    if (!isFailure(error, 'unknown-outcome')) throw error;
    throw new GitHubError(error.kind, `${error.message} It was made if github/status shows ${branch} at ${sha}.`);
  }
  return sha;
}

async function createCommit(remote: Remote, { expectedHead, message }: CommitInput, files: Staged[]): Promise<string> {
  const parent = await ask(
    remote,
    'GET /git/commits/{commit_sha}',
    { commit_sha: expectedHead },
    z.object({ tree: withSha }),
  );
  // One at a time, as GitHub asks of writes.
  for (const { path, blob } of files) {
    if (!blob) continue;
    const { sha } = await ask(
      remote,
      'POST /git/blobs',
      { content: toBase64(blob.bytes), encoding: 'base64' },
      withSha,
    );
    if (sha !== blob.sha) throw new Error(`GitHub stored other bytes for ${path} than were sent.`);
  }
  const entries = files.map(({ path, mode, blob }) => ({ path, mode, type: 'blob', sha: blob?.sha ?? null }));
  const tree = await ask(remote, 'POST /git/trees', { base_tree: parent.tree.sha, tree: entries }, withSha);
  return (await ask(remote, 'POST /git/commits', { message, tree: tree.sha, parents: [expectedHead] }, withSha)).sha;
}

/** Objects that no branch holds change nothing, whatever became of them. */
function beforeTheBranch(error: unknown, files: Staged[]): Error {
  const isWorkflow = isFailure(error, 'not-found') && files.some(({ path }) => path.startsWith('.github/workflows/'));
  const cause = isFailure(error, 'unknown-outcome') ? 'The upload to GitHub broke off.' : messageOf(error);
  const hint = isWorkflow ? ' A workflow file needs a sign-in with the scope workflow.' : '';
  return new Error(`Nothing was committed, and the branch is as it was. ${cause}${hint}`, { cause: error });
}
