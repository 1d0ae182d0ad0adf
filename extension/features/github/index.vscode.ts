import type { Feature } from '../../core/feature';
import type { Tool } from '../../core/tool';
import { switchedOffBy } from '../../core/tool-switches';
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

export function githubFeatures(dependencies: Dependencies): Feature[] {
  const { workspace, storage, permissions } = dependencies;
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

  const guides = () => ({ human: setting('reviewHumanGuide'), agent: setting('reviewAgentGuide') });
  const { tools: reviewTools = [], ...review } = pullReviewFeature({ ...dependencies, ...parts, guides });

  return [
    { ...review, tools: async () => (Array.isArray(reviewTools) ? reviewTools : await reviewTools()).map(withOffer) },
    {
      tools: async () => (await import('./actions')).actionsTools(parts, isUnrestricted).map(withOffer),
      commands: { 'outrigger.signInToGitHub': async () => (await loadSignIn()).signIn(server()) },
    },
  ];
}
