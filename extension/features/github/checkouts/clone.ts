import type { WorkspaceFolder } from '../../../core/workspace/workspace';
import { servesHost } from '../connection/server';
import type { Checkout, Repository, Server } from '../parts';
import { repositoryNamed } from './addresses';

export interface Git {
  /** Rejects unless it succeeds. */
  output(args: string[]): Promise<string>;
}

/** Git in a folder, set up so that the repository can run nothing. */
export type OpenGit = (folderUri: string, signal: AbortSignal) => Promise<Git>;

const WITH_SCHEME = /^(?:https?|git|(?:git\+)?ssh):\/\/(?:[^/]*@)?([^/:@]+)(?::\d*)?\/(.*)$/i;
const LIKE_SCP = /^(?:[^/:]*@)?([^/:@]+):\/?([^/].*)$/;

/** Only the name leaves here, since a remote's address may hold a token. */
export function repositoryAt(remote: string, server: Server): Repository | undefined {
  const [, host, path = ''] = WITH_SCHEME.exec(remote) ?? LIKE_SCP.exec(remote) ?? [];
  return host && servesHost(server, host) ? repositoryNamed(path) : undefined;
}

/** Undefined where the folder is in no repository, or that has no remote on the server. */
export async function cloneCheckout(folder: WorkspaceFolder, server: Server, git: Git): Promise<Checkout | undefined> {
  const ask = (...args: string[]) =>
    git.output(args).then(
      (output) => output.replace(/\r?\n$/, ''),
      () => undefined,
    );
  const [prefix, listed, head, commit] = await Promise.all([
    ask('rev-parse', '--show-prefix'),
    ask('remote', '--verbose'),
    ask('symbolic-ref', '--quiet', 'HEAD'),
    ask('rev-parse', '--quiet', '--verify', 'HEAD'),
  ]);
  if (prefix === undefined || !listed) return undefined;

  const remotes = new Map<string, Repository>();
  for (const [, name = '', address = ''] of listed.matchAll(/^(\S+)\t(\S+) \(fetch\)/gm)) {
    const repository = repositoryAt(address, server);
    if (repository) remotes.set(name, repository);
  }
  const branch = head?.replace(/^refs\/heads\//, '');
  const tracked = branch && (await ask('config', '--get', `branch.${branch}.remote`));
  const [repository] = [tracked ?? '', 'origin', 'upstream', ...remotes.keys()].flatMap(
    (name) => remotes.get(name) ?? [],
  );
  if (!repository) return undefined;
  const at = branch ? { branch } : commit ? { commit } : undefined;
  return { ...repository, folder, kind: 'clone', prefix, at, shownCommit: commit };
}
