import { exactCount } from '../../../../shared/amounts';
import type { TreeEntry } from './github';
import { isSafePath, quoted } from './paths';

const MOST_FILES = 1000;
const MOST_BYTES = 16 * 2 ** 20;
const LONGEST_LINK = 1024;

export const isLink = ({ mode }: TreeEntry): boolean => mode === '120000';
export const isFile = ({ type, mode }: TreeEntry): boolean => type === 'blob' && mode.startsWith('100');

/** Throws for what the listing alone rules out, before anything is downloaded. */
export function checkTree(entries: TreeEntry[]): void {
  const count = entries.filter(({ type }) => type !== 'tree').length;
  if (count > MOST_FILES) {
    throw new Error(`A bundle may have 1,000 files, and this has ${exactCount(count)}. Choose a smaller folder.`);
  }
  const folded = new Map<string, string>();
  for (const entry of entries) {
    const { path, type } = entry;
    if (!isSafePath(path)) throw new Error(`The path ${quoted(path)} is not safe.`);
    if (type === 'commit') throw new Error(`${quoted(path)} is a submodule, which this commit does not contain.`);
    if (type === 'blob' && !isFile(entry) && !isLink(entry)) throw new Error(`${quoted(path)} is not a regular file.`);
    if (isLink(entry) && entry.size > LONGEST_LINK) throw new Error(`The link ${quoted(path)} is too long.`);
    const key = path.normalize('NFC').toUpperCase().toLowerCase();
    const twin = folded.get(key);
    if (twin) throw new Error(`${quoted(twin)} and ${quoted(path)} collide on a disk that ignores case.`);
    folded.set(key, path);
  }
  checkSize(entries.filter(isFile));
}

export function checkSize(files: TreeEntry[]): void {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size <= MOST_BYTES) return;
  throw new Error(`A bundle may have 16 MiB, and this has ${exactCount(size)} bytes. Choose a smaller folder.`);
}

/** The regular file that a link names. It is looked up in the listing, one name at a time, and never on a disk. */
export function followLink(link: TreeEntry, target: string, entries: Map<string, TreeEntry>): TreeEntry {
  const refuse = (what: string) => new Error(`The link ${quoted(link.path)} ${what}: ${quoted(target)}.`);
  if (/^(\/|[a-z]:)|\\/i.test(target)) throw refuse('leads out of the bundle');
  const names = link.path.split('/').slice(0, -1);
  let reached: TreeEntry | undefined;
  for (const name of target.split('/')) {
    if (reached && isFile(reached)) throw refuse('leads to nothing');
    if (name === '..' && names.pop() === undefined) throw refuse('leads out of the bundle');
    if (!['', '.', '..'].includes(name)) names.push(name);
    reached = entries.get(names.join('/'));
    if (!reached && names.length > 0) throw refuse('leads to nothing');
    if (reached && isLink(reached)) throw refuse('leads to another link');
  }
  if (!reached || !isFile(reached)) throw refuse('leads to a folder');
  return reached;
}
