import type { Permissions } from '../../core/agent/permission';
import type { Feature } from '../../core/feature';
import type { Tool } from '../../core/tool';
import { switchedOffBy } from '../../core/tool-switches';
import { setting } from '../../vscode/settings';
import type { OpenGit } from './checkouts/clone';
import { offeringSignIn } from './connection/offering-sign-in';
import { serverAt } from './connection/server';
import type { GitHubParts } from './parts';

interface Dependencies extends Pick<GitHubParts, 'workspace' | 'storage'> {
  permissions: Permissions;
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

  return [
    {
      tools: async () => (await import('./actions')).actionsTools(parts, isUnrestricted).map(withOffer),
      commands: { 'outrigger.signInToGitHub': async () => (await loadSignIn()).signIn(server()) },
    },
  ];
}
