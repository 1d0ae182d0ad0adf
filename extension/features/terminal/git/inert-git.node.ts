import { execFile } from 'node:child_process';
import { access, constants, realpath } from 'node:fs/promises';
import { devNull } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Workspace } from '../../../core/workspace/workspace';
import { isInside } from '../../../node/is-inside';
import { commandEnvironment } from '../environment';
import type { Launch } from '../launch';

/** Git in one folder, with every setting by which a repository could run a program, write or fetch turned off. */
export interface InertGit {
  launch(args: string[]): Launch;
  /** Rejects unless it succeeds. */
  output(args: string[]): Promise<string>;
}

const SETTINGS = [
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
  'safe.bareRepository=explicit',
  // Otherwise `diff` writes the index, which runs hooks.
  'diff.autoRefreshIndex=false',
  'diff.relative=false',
  'diff.submodule=short',
  'status.submoduleSummary=false',
  'log.follow=false',
  'log.showRoot=true',
  'log.showSignature=false',
  // A format can ask for a signature check.
  ...['gpg', 'gpg.openpgp', 'gpg.x509', 'gpg.ssh'].map((section) => `${section}.program=`),
  'mailmap.file=',
  'mailmap.blob=',
];
const KEPT_VARIABLES = /^GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$/;
const VARIABLES = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** Rejects where that cannot be had. `workspace` holds the folders that Git itself must not come from. */
export async function inertGit(cwd: string, workspace: string[], signal: AbortSignal): Promise<InertGit> {
  const program = await findGit(workspace);
  const inherited = Object.entries(commandEnvironment(process.env));
  const kept = inherited.filter(([name]) => !/^GIT_/i.test(name) || KEPT_VARIABLES.test(name));
  const env = { ...Object.fromEntries(kept), ...VARIABLES };
  const settings = [...SETTINGS];
  const launch = (args: string[]): Launch => ({
    program,
    args: ['--no-pager', ...settings.flatMap((setting) => ['-c', setting]), ...args],
    cwd,
    env,
  });
  async function output(args: string[]): Promise<string> {
    const options = { cwd, env, signal, windowsHide: true, timeout: 20_000, maxBuffer: 4 * 1024 * 1024 };
    return (await promisify(execFile)(program, launch(args).args, options)).stdout;
  }

  const keys = (await output(['config', '--list', '--name-only', '-z'])).split('\0');
  for (const filter of new Set(keys.flatMap((key) => /^filter\..*\./is.exec(key) ?? []))) {
    // `-c` would end the name at an equals sign, and a name that is not UTF-8 cannot be passed back.
    if (!/^[\w.-]+$/.test(filter)) throw new Error('A filter cannot be turned off.');
    settings.push(`${filter}clean=`, `${filter}smudge=`, `${filter}process=`, `${filter}required=false`);
  }
  return { launch, output };
}

/** In one of the workspace's folders on this machine. */
export async function inertGitIn(workspace: Workspace, folderUri: string, signal: AbortSignal): Promise<InertGit> {
  const onDisk = (uri: string) => realpath(fileURLToPath(uri));
  const local = workspace.folders().flatMap(({ uri }) => (uri.startsWith('file:') ? onDisk(uri) : []));
  const folders = await Promise.all(local);
  return inertGit(await onDisk(folderUri), folders, signal);
}

async function findGit(workspace: string[]): Promise<string> {
  for (const folder of (process.env.PATH ?? '').split(delimiter).filter((entry) => isAbsolute(entry))) {
    const path = join(folder, process.platform === 'win32' ? 'git.exe' : 'git');
    const real = await access(path, constants.X_OK)
      .then(() => Promise.all([realpath(folder), realpath(path)]))
      .catch(() => undefined);
    if (real?.every((place) => !workspace.some((root) => isInside(root, place)))) return path;
  }
  throw new Error('Git is not installed.');
}
