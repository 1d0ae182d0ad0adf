import * as z from 'zod';
import { ask, headOf, type Remote } from './remote';

const comparisonReply = z.object({ ahead_by: z.int(), behind_by: z.int() });

/** Throws unless the branch is exactly there, so one that went backward counts as moved too. */
export async function assertHead(remote: Remote, branch: string, expected: string): Promise<void> {
  const head = await headOf(remote, branch);
  if (!head)
    throw new Error(`There is no branch ${branch} on GitHub. Nothing was changed. github/create_branch makes one.`);
  if (head !== expected) throw await movedHead(remote, branch, expected, head);
}

export async function movedHead(remote: Remote, name: string, expected: string, head: string): Promise<Error> {
  const comparison = await compare(remote, expected, head).catch(() => undefined);
  const how = comparison ? ` (commits gained: ${comparison.ahead_by}, lost: ${comparison.behind_by})` : '';
  return new Error(
    `HEAD moved: ${name} is at ${head}, not ${expected}${how}. Nothing was changed. ` +
      'Try again from that HEAD, or on a new branch. The workspace’s files may lack what was committed meanwhile.',
  );
}

export function compare(remote: Remote, base: string, head: string): Promise<{ ahead_by: number; behind_by: number }> {
  return ask(remote, 'GET /compare/{basehead}', { basehead: `${base}...${head}`, per_page: 1 }, comparisonReply);
}
