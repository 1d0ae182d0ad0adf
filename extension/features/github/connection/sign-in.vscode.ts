import * as vscode from 'vscode';
import { messageOf } from '../../../../shared/errors';
import { oneLine } from '../../../core/text';
import { withoutLinks } from '../../../vscode/notifications';
import type { Server } from '../parts';
import { GitHubError } from './errors';
import { LOOPBACK_PROVIDER, providerFor } from './provider';

/** Without `workflow`, GitHub refuses a commit that mends a workflow file. */
const SCOPES = ['repo', 'workflow'];

function currentProvider(server: Server): string {
  const settings = vscode.workspace.getConfiguration('github-enterprise');
  const provider = providerFor(server, [settings.inspect('uri')?.globalValue, settings.get('uri')]);
  // VS Code would wait five seconds for a provider that nobody has.
  if (
    provider === LOOPBACK_PROVIDER &&
    !vscode.extensions.all.some(({ packageJSON }) => providesLoopback(packageJSON))
  ) {
    throw new GitHubError('sign-in', `No extension provides a sign-in for ${server.host}.`);
  }
  return provider;
}

function providesLoopback(manifest: { contributes?: { authentication?: { id?: string }[] } }): boolean {
  return [manifest.contributes?.authentication].flat().some((provider) => provider?.id === LOOPBACK_PROVIDER);
}

async function sessionFor(server: Server, options: vscode.AuthenticationGetSessionOptions) {
  const provider = currentProvider(server);
  const session = await vscode.authentication.getSession(provider, SCOPES, options);
  // The settings can change while a dialog is open, and the session would then be another server's.
  return currentProvider(server) === provider ? session : undefined;
}

/** The session that the user has already allowed, if any. It shows nothing. */
export function silentSession(server: Server): Promise<vscode.AuthenticationSession | undefined> {
  return sessionFor(server, { silent: true }).catch(() => undefined);
}

/** Asks the user where there is no session, or for `another` in any case. */
export async function requireSession(server: Server, which: 'any' | 'another'): Promise<vscode.AuthenticationSession> {
  const refused = (cause: string) => new GitHubError('sign-in', `You are not signed in to ${server.host}. ${cause}`);
  const options = which === 'any' ? { createIfNone: true } : { forceNewSession: true };
  const session = await sessionFor(server, options).catch((error: unknown) => {
    throw error instanceof GitHubError ? error : refused(oneLine(messageOf(error), 200));
  });
  if (!session) throw refused('Its settings changed meanwhile.');
  return session;
}

/** The command. */
export async function signIn(server: Server): Promise<void> {
  const present = await silentSession(server);
  if (present && !(await vscode.window.showInformationMessage(describe(server, present), 'Sign in again'))) return;
  await signInAnew(server);
}

let isOffering = false;

/** After a call that a sign-in may mend. Nothing waits for the answer, and nothing is repeated. */
export async function offerSignIn(server: Server): Promise<void> {
  if (isOffering) return;
  isOffering = true;
  try {
    const offer = `The agent’s request to ${server.host} may need a sign-in. Once you are signed in, ask it again.`;
    if (await vscode.window.showWarningMessage(withoutLinks(offer), 'Sign in to GitHub')) await signInAnew(server);
  } catch (error) {
    void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
  } finally {
    isOffering = false;
  }
}

async function signInAnew(server: Server): Promise<void> {
  const session = await requireSession(server, (await silentSession(server)) ? 'another' : 'any');
  void vscode.window.showInformationMessage(describe(server, session));
}

function describe({ host }: Server, { account }: vscode.AuthenticationSession): string {
  return withoutLinks(`Outrigger is signed in to ${host} as ${account.label}.`);
}
