import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import type { Tool } from '../../../core/tool';
import { tempStorage } from '../../../testing/temp-storage';
import { connectionOn } from '../connection/connect';
import { GitHubError } from '../connection/errors';
import { serverAt } from '../connection/server';
import type { Checkout, GitHubParts } from '../parts';

interface Options {
  /** The loopback GitHub's. */
  apiUrl: string;
  /** Absent for a user who is signed out, and declines to sign in. */
  token?: string;
  files?: Record<string, string | Uint8Array>;
  /** What the workspace's folder is, by default a virtual one. Absent where it is no repository. */
  checkout?: Pick<Checkout, 'owner' | 'repo'> & Partial<Checkout>;
}

/** The real connection, storage and folder. A test may change `user.token` and `checkouts` at any time. */
export async function githubRig({ apiUrl, token, files, checkout }: Options) {
  const disk = await diskWorkspace(files);
  const { workspace } = disk;
  const user = { token };
  const checkouts: Checkout[] = checkout
    ? [{ folder: workspace.folders()[0]!, kind: 'virtual', prefix: '', ...checkout }]
    : [];
  const parts: GitHubParts = {
    workspace,
    storage: tempStorage().storage,
    server: () => serverAt(apiUrl),
    checkouts: async () => checkouts,
    async connect(need, signal) {
      if (need === 'write' && !user.token) throw new GitHubError('sign-in', 'The sign-in was declined.');
      return connectionOn({ server: parts.server(), token: user.token, signal });
    },
  };
  const context = toolContext();
  const prepare = (tools: Tool[], name: string, input: unknown = {}) => {
    const tool = tools.find((one) => one.name === name)!;
    return tool.prepare(tool.schema.parse(input), context);
  };
  const run = async (...call: Parameters<typeof prepare>) => (await prepare(...call)).run(context);
  return { parts, disk, user, checkouts, context, prepare, run };
}
