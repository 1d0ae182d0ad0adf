import type { LaunchOptions, VsCode } from '../../harness';
import { type GitHub, type Repository, startGitHub } from '../../servers/github';
import type { ModelServer } from '../../servers/model-server';
import { expect, settingsFor, test as base } from './chat';

interface OpenOptions extends Pick<LaunchOptions, 'files' | 'settings' | 'extensions'> {
  /** What the folder's address names. By default nothing, which means the default branch. */
  at?: { branch: string } | { pullRequest: number; head: string };
  /** Signing in then still works, after VS Code's dialog. */
  signedOut?: boolean;
  /** What a sign-in gives. By default ada's, with every scope. */
  token?: string;
}

type OpenRepository = (
  repository: Repository,
  options?: OpenOptions,
) => Promise<{ vscode: VsCode; server: ModelServer }>;

export const test = base.extend<{ github: GitHub; openRepository: OpenRepository }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  github: async ({}, provide) => {
    const github = await startGitHub();
    await provide(github);
    await github.close();
  },

  /** Opens the repository as a virtual workspace, with the chat on a scripted model. `files` are uncommitted changes. */
  openRepository: async ({ launch, startServer, github }, provide) => {
    await provide(async (repository, { at, signedOut, token = github.signIn(), files, settings, extensions } = {}) => {
      const server = await startServer();
      const vscode = await launch({
        virtualFolder: `vscode-vfs://${authorityOf(at)}/${repository.fullName}`,
        files: { ...repository.files(at && ('branch' in at ? at.branch : at.head)), ...files },
        settings: {
          ...settingsFor(server),
          'outrigger.github.apiUrl': github.apiUrl,
          'githubWorkspace.token': token,
          ...settings,
        },
        extensions,
      });
      if (!signedOut) await signIn(vscode);
      await vscode.openChat();
      return { vscode, server };
    });
  },
});

/** Answers the dialog in which VS Code asks whether Outrigger may use the sign-in. */
async function answerSignIn({ page }: VsCode, answer: 'Allow' | 'Cancel'): Promise<void> {
  const dialog = page.getByRole('dialog').filter({ hasText: 'Loopback GitHub' });
  await dialog.getByRole('button', { name: answer, exact: true }).click();
}

async function signIn(vscode: VsCode): Promise<void> {
  await vscode.runCommand('Outrigger: Sign in to GitHub');
  await answerSignIn(vscode, 'Allow');
  await expect(vscode.page.locator('.notifications-toasts')).toContainText('as ada');
  await vscode.runCommand('Notifications: Clear All Notifications');
}

function authorityOf(at: OpenOptions['at']): string {
  if (!at) return 'github';
  const ref = 'branch' in at ? { type: 4, id: at.branch } : { type: 3, id: `${at.pullRequest}` };
  return `github+${Buffer.from(JSON.stringify({ v: 1, ref })).toString('hex')}`;
}
