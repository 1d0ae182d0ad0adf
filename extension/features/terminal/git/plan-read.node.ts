import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ToolContext } from '../../../core/tool';
import { reachPath } from '../../../core/workspace/access';
import { HIDING_FILE } from '../../../core/workspace/hidden-files';
import { pathIn, type WorkspacePath } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import { isInside } from '../../../node/is-inside';
import type { Launch } from '../launch';
import { cautionOfKeys, cautionOfSecrets, hiddenAmong } from './guard-files.node';
import { inertGit, type InertGit } from './inert-git.node';
import { choosingOptions, showsFiles, showsNames, showsText, type GitRead } from './read-options';

/** Each submodule has settings of its own, so Git must not look inside one. */
const NO_SUBMODULES = '--ignore-submodules=dirty';
const NO_PROGRAMS = ['--no-ext-diff', '--no-textconv', '--no-color', NO_SUBMODULES];
const MAX_ARGUMENT_CHARACTERS = process.platform === 'win32' ? 30_000 : 500_000;

/** A read, with its operands told apart. */
interface Plan extends GitRead {
  git: InertGit;
  revisions: string[];
  /** An operand that Git would refuse to guess at. */
  ambiguous?: string;
  /** On disk. */
  repository: string;
  root: string;
}

/**
 * How to run a Git read so that it runs no other program, writes nothing and shows no hidden file. Undefined where that
 * cannot be made sure of, and it is then a command like any other.
 */
export async function planGitRead(
  workspace: Workspace,
  context: ToolContext,
  folder: WorkspacePath,
  read: GitRead,
): Promise<Launch | undefined> {
  const plan = await resolveRead(workspace, folder, read, context.signal).catch(() => undefined);
  if (!plan) return undefined;
  if (plan.ambiguous) {
    throw new Error(
      `${plan.ambiguous} is both a revision and a file. Put -- after the revisions and before the files.`,
    );
  }
  const placeOf = (path: string) => pathIn(workspace, folder.folder, namesFrom(plan.root, path));
  for (const path of plan.paths) await reachPath(workspace, context, placeOf(path).path, 'look');

  // The repository may hold more than the workspace does.
  const needsLimit = plan.paths.length === 0 && showsFiles(read) && plan.root !== plan.repository;
  const pathspecs = (needsLimit ? [plan.root] : plan.paths).map((path) => pathspec(plan, path));
  const listing = await listFiles(plan, pathspecs).catch(() => undefined);
  if (!listing) return undefined;

  const places = listing.files.map(placeOf);
  const hidden = await hiddenAmong(workspace, places);
  // Leaving files out of a log would change which commits it shows, and so bring in others.
  if (hidden.size > 0 && read.verb === 'log') {
    throw new Error(
      `These commits change files that the user has hidden in ${HIDING_FILE}. Name the paths you need after --.`,
    );
  }
  if (showsText(read))
    await cautionOfSecrets(
      context,
      places.filter(({ uri }) => !hidden.has(uri)),
    );
  // A command line holds only so many names.
  const hiddenPlaces = new Set([...hidden.values()].map((segments) => join(plan.root, ...segments)));
  const leftOut = [...hiddenPlaces, ...(showsNames(read) ? listing.merelyTouched : [])];
  const exclusions = leftOut.map((file) => pathspec(plan, file, 'exclude'));
  const everything = exclusions.length > 0 && pathspecs.length === 0 ? [':/'] : [];
  const safeguards = read.verb === 'status' ? [NO_SUBMODULES] : NO_PROGRAMS;
  const args = [...safeguards, ...read.options, ...plan.revisions, '--', ...everything, ...pathspecs, ...exclusions];
  if (args.join(' ').length > MAX_ARGUMENT_CHARACTERS) return undefined;
  if (showsText(read)) await cautionOfKeys(context, plan.git, [read.verb, ...args]);
  return plan.git.launch([read.verb, ...args]);
}

async function resolveRead(
  workspace: Workspace,
  folder: WorkspacePath,
  read: GitRead,
  signal: AbortSignal,
): Promise<Plan> {
  const onDisk = ({ uri }: { uri: string }) => realpath(fileURLToPath(uri));
  const local = workspace.folders().filter(({ uri }) => uri.startsWith('file:'));
  const [cwd, root] = await Promise.all([onDisk(folder), onDisk(folder.folder)]);
  const git = await inertGit(cwd, await Promise.all(local.map(onDisk)), signal);
  const repository = await realpath((await git.output(['rev-parse', '--show-toplevel'])).replace(/\n$/, ''));
  // Any command can make a repository further down, and point it anywhere.
  if (!isInside(repository, root)) throw new Error('This is not the workspace’s own repository.');

  const revisions: string[] = [];
  const named = [...read.paths];
  const commitOf = (name: string) => git.output(['rev-parse', '--verify', '--end-of-options', `${name}^{commit}`]);
  let ambiguous: string | undefined;
  for (const operand of read.operands) {
    if (read.verb === 'status' || (!read.hasSeparator && existsSync(resolve(cwd, operand)))) {
      if (read.verb !== 'status' && (await commitOf(operand).catch(() => ''))) ambiguous = operand;
      named.push(operand);
      continue;
    }
    // A blob or a tree would be shown without the name that hides it.
    const ends = operand.replace(/^\^/, '').split(/\.\.\.?/);
    for (const end of ends) await commitOf(end || 'HEAD');
    revisions.push(operand);
  }
  const paths = named.map((path) => resolve(cwd, path));
  if (!paths.every((path) => isInside(root, path))) throw new Error('A path is outside the workspace.');
  return { ...read, git, revisions, ambiguous, paths, repository, root };
}

/** Every file that the read would name, on disk. */
async function listFiles(plan: Plan, pathspecs: string[]): Promise<{ files: string[]; merelyTouched: string[] }> {
  const { git, verb, revisions, repository } = plan;
  async function list(options: string[], before = /^/): Promise<string[]> {
    const output = await git.output([verb, ...options, '--no-renames', '-z', ...revisions, '--', ...pathspecs]);
    if (output.includes('\uFFFD')) throw new Error('A name that is not UTF-8 cannot be checked.');
    const names = new Set(
      output
        .split('\0')
        .filter(Boolean)
        .map((entry) => entry.replace(before, '')),
    );
    const files = [...names].map((name) => join(repository, name));
    if (!files.every((file) => isInside(plan.root, file))) throw new Error('A file is outside the workspace.');
    return files;
  }

  if (!showsFiles(plan)) return { files: [], merelyTouched: [] };
  if (verb === 'status') {
    return { files: await list([NO_SUBMODULES, '--porcelain', '--untracked-files=all'], /^.. /), merelyTouched: [] };
  }
  const options = [...NO_PROGRAMS, ...choosingOptions(plan), ...(verb === 'log' ? ['--format='] : [])];
  const files = await list([...options, '--name-only']);
  if (verb === 'log' || files.length === 0) return { files, merelyTouched: [] };
  // Without refreshing its index, Git names a file whose time alone has changed.
  const changed = new Set(await list([...options, '--numstat'], /^\S+\t\S+\t/));
  return {
    files: files.filter((file) => changed.has(file)),
    merelyTouched: files.filter((file) => !changed.has(file)),
  };
}

function namesFrom(folder: string, path: string): string[] {
  return relative(folder, path).split(sep).filter(Boolean);
}

function pathspec({ repository }: Plan, path: string, ...magic: string[]): string {
  return `:(${['top', 'literal', ...magic].join()})${namesFrom(repository, path).join('/')}`;
}
