import type { Feature } from '../../core/feature';
import type { FindSignIn } from '../../core/github';
import type { Tool } from '../../core/tool';
import { switchedOffBy } from '../../core/tool-switches';
import type { FindBaseline } from '../../core/workspace/baseline';
import { setting } from '../../vscode/settings';
import type { OpenGit } from './checkouts/clone';
import { offeringSignIn } from './connection/offering-sign-in';
import { serverAt } from './connection/server';
import type { GitHubParts } from './parts';
import { pullReviewFeature } from './review';
import type { ReviewParts } from './review/parts';

interface Dependencies extends Omit<ReviewParts, 'server' | 'connect' | 'checkouts' | 'guides'> {
  /** Absent where no program can be run. */
  openGit?: OpenGit;
}

const SWITCHED_OFF = 'The user setting outrigger.experimental.webGit.enabled is off';

export function githubFeature(
  dependencies: Dependencies,
): Feature & { findBaseline: FindBaseline; findSignIn: FindSignIn } {
  const { workspace, storage, permissions, openGit } = dependencies;
  const server = () => serverAt(setting('github.apiUrl'));
  const parts: GitHubParts = {
    workspace,
    storage,
    server,
    connect: async (need, signal) => (await import('./connection/connect.vscode')).connect(server(), need, signal),
    checkouts: async (signal) =>
      (await import('./checkouts/checkouts.vscode')).findCheckouts(dependencies, server(), signal),
  };
  const loadSignIn = () => import('./connection/sign-in.vscode');
  const withOffer = (tool: Tool) => offeringSignIn(tool, async () => (await loadSignIn()).offerSignIn(server()));

  async function isUnrestricted(tool: Tool, chatId: string): Promise<boolean> {
    const { rule = 'allow' } = await permissions.standingOf(tool, chatId);
    return rule === 'allow' && !switchedOffBy(setting('disabledTools'), tool.name);
  }

  async function loadCommitTools(): Promise<Tool[]> {
    const [{ commitTools }, { scmTools }] = await Promise.all([import('./commits'), import('./scm')]);
    const loadSourceControl = async () => (await import('./scm/source-control.vscode')).sourceControl;
    return [...commitTools(parts, openGit).map(withOffer), ...scmTools(parts, loadSourceControl)];
  }
  let loading: Promise<Tool[]> | undefined;
  const commitTools = () => (loading ??= loadCommitTools());
  const mayCommit = () => setting('experimental.webGit.enabled');

  const guides = () => ({ human: setting('reviewHumanGuide'), agent: setting('reviewAgentGuide') });
  const { tools: reviewTools = [], ...review } = pullReviewFeature({ ...dependencies, ...parts, guides });

  return {
    ...review,
    async tools() {
      const actions = (await import('./actions')).actionsTools(parts, isUnrestricted);
      return [...actions, ...(Array.isArray(reviewTools) ? reviewTools : await reviewTools())].map(withOffer);
    },
    // They are built in, but come and go with their setting.
    outsideTools: {
      list: async () => (mayCommit() ? commitTools() : []),
      hidden: async () => (mayCommit() ? [] : (await commitTools()).map((tool) => ({ ...tool, reason: SWITCHED_OFF }))),
    },
    healthChecks: async () => (await import('./health')).gitHubChecks(parts),
    async findSignIn(signal) {
      const connection = await parts.connect('read', signal).catch(() => undefined);
      signal.throwIfAborted();
      return connection?.isSignedIn ? connection : undefined;
    },
    commands: { 'outrigger.signInToGitHub': async () => (await loadSignIn()).signIn(server()) },
    findBaseline: async (signal) => (await import('./pending/baseline')).findBaseline(parts, signal),
  };
}
