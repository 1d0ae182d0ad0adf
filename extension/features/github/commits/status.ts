import type { ToolOutput } from '../../../core/tool';
import { nameOf } from '../checkouts/addresses';
import type { GitHubParts } from '../parts';
import type { StatusInput } from '.';
import { findMounted } from './mounted';
import { checkoutNamed, headOf, openRemote } from './remote';

const ABSENT = 'none, since it is not on GitHub';

export async function reportStatus(parts: GitHubParts, input: StatusInput, signal: AbortSignal): Promise<ToolOutput> {
  const checkout = await checkoutNamed(parts, input.repository, signal);
  const remote = await openRemote(parts, checkout, signal);
  const { name, branch, head, origin } = await findMounted(parts, remote);
  const describe = async (other: string) =>
    `${other}, HEAD ${(other === branch ? head : await headOf(remote, other)) ?? ABSENT}`;
  const isClone = checkout.kind === 'clone';
  const lines = [
    `Repository: ${nameOf(remote.repository)}, open as ${isClone ? 'a local clone' : 'a virtual workspace'}`,
    `Current: ${name}`,
    `HEAD: ${head ?? ABSENT}`,
    `Default branch: ${await describe(remote.defaultBranch)}`,
    input.branch && `Branch: ${await describe(input.branch)}`,
    origin && origin !== head && `The workspace’s files come from another commit, ${origin}.`,
    remote.canPush === false && 'The signed-in account may not push to it.',
    !remote.connection.isSignedIn && 'The user is not signed in. A write will ask for that.',
  ];
  return { content: lines.filter(Boolean).join('\n'), summary: head ? `${name} at ${head.slice(0, 7)}` : name };
}
