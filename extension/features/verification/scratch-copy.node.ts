import { constants, existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { exactCount } from '../../../shared/amounts';
import { decodeLeniently } from '../../core/workspace/encoding';
import { hidingRulesAbove, readHidingRule, type HidingRule } from '../../core/workspace/hidden-files';
import { pathIn } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import type { Workspace } from '../../core/workspace/workspace';
import { isInside } from '../../node/is-inside';
import type { Copy, Original } from './check';

const MOST_FILES = 20_000;
const MOST_MIB = 512;
const NEVER_COPIED = new Set(['.git', '.hg', '.svn', '.gradle', '.next', '.tox', '__pycache__']);
/** Files that mark their folder as the output of a build. */
const BUILD_MARKS = ['CACHEDIR.TAG', 'CMakeCache.txt', 'maven-status'];
/** The sandbox hides such files by their text, and a copy would show them again. */
const MAY_HOLD_A_KEY = /^[^.]*(\.json|\.txt)?$/i;
const LARGEST_KEY = 64 * 1024;
/** What tools write among the packages. */
const PACKAGE_CACHES = /^\.(cache|tmp|vite)/;

/**
 * Copies a workspace folder to `target`, with the originals in place of what was edited. It only reads the workspace.
 * Hidden files and likely secrets stay behind, and installed packages are linked. Its links hold once it is moved to
 * `destination`.
 */
export async function copyUnedited(
  workspace: Workspace,
  { root, originals }: Copy,
  { target, destination }: { target: string; destination: string },
  signal: AbortSignal,
): Promise<void> {
  const source = await fs.realpath(fileURLToPath(root.uri));
  // All are counted first, so that a folder over a limit costs no copying.
  const files: string[] = [];

  async function copyFolder(segments: string[], above: HidingRule[]): Promise<void> {
    const [from, to] = [join(source, ...segments), join(target, ...segments)];
    if (existsSync(join(from, 'pyvenv.cfg')) && segments.length > 0) return fs.symlink(from, to, 'junction');
    if (BUILD_MARKS.some((name) => existsSync(join(from, name))) && segments.length > 0) return;
    const own = await readHidingRule(workspace, pathIn(workspace, root.folder, segments));
    const rules = own ? [...above, own] : above;
    await fs.mkdir(to, { recursive: true });
    for (const entry of await fs.readdir(from, { withFileTypes: true })) {
      signal.throwIfAborted();
      const path = [...segments, entry.name];
      if (NEVER_COPIED.has(entry.name) || rules.some((hides) => hides(path, entry.isDirectory()))) continue;
      if (entry.isSymbolicLink()) await copyLink(path);
      else if (entry.isDirectory())
        await (entry.name === 'node_modules' ? linkPackages(path) : copyFolder(path, rules));
      else if (entry.isFile() && !isLikelySecret(entry.name, '')) noteFile(path);
    }
  }

  function noteFile(path: string[]): void {
    files.push(join(...path));
    if (files.length > MOST_FILES) throw new Error(`The folder has more than ${exactCount(MOST_FILES)} files.`);
  }

  /** A link within the folder, such as a monorepo's to one of its packages, must not lead back to the edits. */
  async function copyLink(path: string[]): Promise<void> {
    const from = join(source, ...path);
    const real = resolve(dirname(from), await fs.readlink(from));
    await fs.symlink(
      isInside(source, real) ? join(destination, relative(source, real)) : real,
      join(target, ...path),
      'junction',
    );
  }

  async function linkPackages(segments: string[]): Promise<void> {
    await fs.mkdir(join(target, ...segments));
    for (const entry of await fs.readdir(join(source, ...segments), { withFileTypes: true })) {
      const path = [...segments, entry.name];
      if (PACKAGE_CACHES.test(entry.name)) continue;
      if (entry.isSymbolicLink()) await copyLink(path);
      else if (entry.isFile()) noteFile(path);
      else if (/^@|^\.bin$/.test(entry.name)) await linkPackages(path);
      else await fs.symlink(join(source, ...path), join(target, ...path), 'junction');
    }
  }

  await copyFolder([], await hidingRulesAbove(workspace, root));
  let bytes = 0;
  for (const file of files) {
    signal.throwIfAborted();
    bytes += (await fs.stat(join(source, file))).size;
    if (bytes > MOST_MIB * 2 ** 20) throw new Error(`The folder holds more than ${MOST_MIB} MiB.`);
  }
  for (const file of files) {
    signal.throwIfAborted();
    await copyFile(join(source, file), join(target, file));
  }
  for (const original of originals) await restore(await fs.realpath(target), original);
}

async function copyFile(from: string, to: string): Promise<void> {
  const { size, atime, mtime } = await fs.stat(from);
  if (MAY_HOLD_A_KEY.test(basename(from)) && size < LARGEST_KEY && holdsSecret(from, await fs.readFile(from))) return;
  await fs.copyFile(from, to, constants.COPYFILE_FICLONE);
  // Make goes by these.
  await fs.utimes(to, atime, mtime);
}

async function restore(copy: string, { segments, bytes, mode }: Original): Promise<void> {
  let folder = copy;
  for (const name of segments.slice(0, -1)) {
    folder = join(folder, name);
    if (!existsSync(folder) && !bytes) return;
    if (!existsSync(folder)) await fs.mkdir(folder);
    if (!isInside(copy, await fs.realpath(folder))) throw new Error(`${segments.join('/')} lies behind a link.`);
  }
  const file = join(copy, ...segments);
  const current = await fs.stat(file).catch(() => undefined);
  await fs.rm(file, { force: true });
  if (bytes && !holdsSecret(file, bytes)) await fs.writeFile(file, bytes, { mode: mode ?? current?.mode });
}

function holdsSecret(path: string, bytes: Uint8Array): boolean {
  return isLikelySecret(path, MAY_HOLD_A_KEY.test(basename(path)) ? decodeLeniently(bytes) : '');
}
