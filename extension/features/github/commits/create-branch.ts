import * as z from 'zod';
import type { GitFactsCardData } from '../../../../shared/github-commits';
import type { PreparedCall } from '../../../core/tool';
import { nameOf } from '../checkouts/addresses';
import { isFailure } from '../connection/errors';
import type { GitHubParts } from '../parts';
import type { BranchInput } from '.';
import { findMounted, whatStayed } from './mounted';
import { movedHead } from './moved-head';
import {
  ask,
  assertCanPush,
  checkoutNamed,
  editorPageOf,
  forWriting,
  headOf,
  openRemote,
  pageOf,
  withSha,
  type Remote,
} from './remote';

export async function prepareBranch(
  parts: GitHubParts,
  input: BranchInput,
  signal: AbortSignal,
): Promise<PreparedCall> {
  const { branch, expectedHead, from } = input;
  const remote = await openRemote(parts, await checkoutNamed(parts, input.repository, signal), signal);
  assertCanPush(remote);
  const mounted = await findMounted(parts, remote);
  const source = from ? `branch ${from}` : mounted.name;

  async function check(on: Remote): Promise<void> {
    const existing = await headOf(on, branch);
    if (existing) throw new Error(`The branch ${branch} already exists, at ${existing}. Nothing was changed.`);
    const head = from ? await headOf(on, from) : (await findMounted(parts, on)).head;
    if (!head) throw new Error(`GitHub has no ${source}. Give another branch as "from".`);
    // The commit that the files come from is the one start at which committing them can undo nobody's work.
    const isOrigin = !from && expectedHead === remote.checkout.shownCommit && remote.checkout.kind === 'virtual';
    if (head !== expectedHead && !isOrigin) throw await movedHead(on, source, expectedHead, head);
  }
  await check(remote);

  const facts = {
    Repository: nameOf(remote.repository),
    Branch: branch,
    From: `${source} at ${expectedHead.slice(0, 7)}`,
  };
  const data: GitFactsCardData = { facts, note: 'It is made on GitHub. This workspace stays on its branch.' };
  return {
    title: `Create branch ${branch}`,
    card: { kind: 'git-facts', data },
    async run(context) {
      const writer = await forWriting(parts, remote, context.signal);
      await check(writer);
      await createRef(writer, branch, expectedHead);
      const editorUrl = editorPageOf(remote, branch);
      const link = editorUrl
        ? { text: 'Open in vscode.dev', url: editorUrl }
        : { text: 'Open the branch', url: pageOf(remote, `tree/${branch}`) };
      return {
        content: `Created the branch ${branch} in ${facts.Repository}.\nHEAD: ${expectedHead}\n${whatStayed(remote, mounted, branch)}`,
        summary: `at ${expectedHead.slice(0, 7)}`,
        card: { kind: 'git-facts', data: { ...data, link } },
      };
    },
  };
}

async function createRef(remote: Remote, branch: string, sha: string): Promise<void> {
  try {
    await ask(remote, 'POST /git/refs', { ref: `refs/heads/${branch}`, sha }, z.object({ object: withSha }));
  } catch (error) {
    // A browser resends a request whose connection broke, and GitHub refuses the second copy.
    if (!isFailure(error, 'invalid') || (await headOf(remote, branch)) !== sha) throw error;
  }
}
