import type { Workspace, WorkspaceFolder } from '../../../core/workspace/workspace';
import type { Checkout, Server } from '../parts';
import { cloneCheckout, type OpenGit } from './clone';
import { askRemoteRepositories } from './remote-repositories.vscode';
import { virtualCheckout } from './virtual';

export async function findCheckouts(
  { workspace, openGit }: { workspace: Workspace; openGit?: OpenGit },
  server: Server,
  signal: AbortSignal,
): Promise<Checkout[]> {
  async function checkoutOf(folder: WorkspaceFolder): Promise<Checkout | undefined> {
    if (!folder.uri.startsWith('file:')) return virtualCheckout(folder, server, askRemoteRepositories);
    // Without Git, a call can still name its repository.
    const git = workspace.isTrusted() ? await openGit?.(folder.uri, signal).catch(() => undefined) : undefined;
    return git && cloneCheckout(folder, server, git);
  }
  const found = await Promise.all(workspace.folders().map(checkoutOf));
  signal.throwIfAborted();
  return found.filter((checkout) => checkout !== undefined);
}
