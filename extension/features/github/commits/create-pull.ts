import * as z from 'zod';
import type { PullCardData } from '../../../../shared/github-commits';
import type { PreparedCall, ToolContext } from '../../../core/tool';
import { nameOf } from '../checkouts/addresses';
import { isFailure } from '../connection/errors';
import type { GitHubParts } from '../parts';
import type { PullInput } from '.';
import { compare } from './moved-head';
import { ask, checkoutNamed, forWriting, headOf, openRemote, pageOf, type Remote } from './remote';

const pullReply = z.object({ number: z.int() });

export async function preparePull(
  parts: GitHubParts,
  input: PullInput,
  { signal, blobs }: ToolContext,
): Promise<PreparedCall> {
  const remote = await openRemote(parts, await checkoutNamed(parts, input.repository, signal), signal);
  const { head, base = remote.defaultBranch, title, body = '', draft = false } = input;
  if (head === base) throw new Error(`A pull request needs two branches, and both are ${base}.`);
  const [headSha, baseSha] = await Promise.all([headOf(remote, head), headOf(remote, base)]);
  if (!headSha || !baseSha) throw new Error(`There is no branch ${headSha ? base : head} on GitHub.`);
  await assertNoneOpen(remote, head, base);
  const { ahead_by: commitCount } = await compare(remote, baseSha, headSha);
  if (commitCount === 0) throw new Error(`${head} has no commit that ${base} lacks. Commit to it first.`);

  const repository = nameOf(remote.repository);
  const stored = body ? await blobs.put(body) : undefined;
  const data: PullCardData = { repository, head, base, commitCount, title, body: stored, isDraft: draft };
  const kind = draft ? 'draft pull request' : 'pull request';
  return {
    title: `Open a ${kind} from ${head}`,
    card: { kind: 'github-pull', data },
    async run(context) {
      const writer = await forWriting(parts, remote, context.signal);
      await assertNoneOpen(writer, head, base);
      const opening = ask(writer, 'POST /pulls', { head, base, title, body, draft }, pullReply);
      const { number } = await opening.catch(async (error: unknown) => {
        // A browser resends a request whose connection broke, and GitHub refuses the second copy.
        if (isFailure(error, 'invalid'))
          await assertNoneOpen(writer, head, base, 'open now, and this call may have made it');
        throw error;
      });
      const url = pageOf(remote, `pull/${number}`);
      return {
        content: `Opened ${kind} #${number} in ${repository}, from ${head} into ${base}: ${url}`,
        summary: `#${number}`,
        card: { kind: 'github-pull', data: { ...data, pull: { number, url } } },
      };
    },
  };
}

async function assertNoneOpen(
  remote: Remote,
  head: string,
  base: string,
  state = 'already open, and was not changed',
): Promise<void> {
  const wanted = { state: 'open', head: `${remote.repository.owner}:${head}`, base };
  const [open] = await ask(remote, 'GET /pulls', wanted, z.array(pullReply));
  if (!open) return;
  const url = pageOf(remote, `pull/${open.number}`);
  throw new Error(`Pull request #${open.number} from ${head} into ${base} is ${state}: ${url}`);
}
