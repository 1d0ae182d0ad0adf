import { lstatSync, type Dirent, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Pace } from '../../../core/workspace/pace';
import { pathIn, segmentsBelow, type WorkspacePath } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import { hasCode } from '../../../node/missing';
import { FolderRules } from './folder-rules.node';
import { inParallel } from '../../../core/in-parallel';
import type { FileNode, FolderNode, Limits, Snapshot, TreeNode } from './snapshot';

/** The coarsest file systems keep times to two seconds. */
const CLOCK_STEP_MS = 2100;
const PERMISSION_BITS = 0o777;

export interface ScanOptions {
  limits: Limits;
  signal?: AbortSignal;
  /** Spares asking the ignore rules again, where they are the same. */
  previous?: Snapshot;
  /** Covers just what `previous` does and what is new, whatever the rules have come to say. */
  follows?: boolean;
}

interface Visit {
  place: WorkspacePath;
  path: string;
  node: FolderNode;
  previous?: TreeNode;
  rules: FolderRules;
}

/** Looks at every file's stamp, level by level, and reads none but ignore files. It never follows a link. */
export async function scan(workspace: Workspace, options: ScanOptions): Promise<Snapshot> {
  const { limits, signal = new AbortController().signal, previous, follows = false } = options;
  const startedAt = Date.now();
  const folders = (follows && previous?.roots.map(({ folder }) => folder)) || outermostFolders(workspace);
  const roots = folders.map((folder) => ({ folder, path: fileURLToPath(folder.uri), node: newFolder(false) }));
  const snapshot: Snapshot = { roots, isCut: false };
  const pace = new Pace(signal);
  let room = limits.entries;
  let next: Visit[] = [];

  async function visitFolder({ place, path, node, previous: old, rules: above }: Visit): Promise<void> {
    signal.throwIfAborted();
    const known = old?.kind === 'folder' ? old : undefined;
    if (follows && known && !known.entries) return;
    const isOwed = follows && known !== undefined;
    const isLate = Date.now() - startedAt > limits.milliseconds;
    if (!isOwed && (isLate || room <= 0)) return void (snapshot.isCut = true);
    const found = await list(path);
    if (!found) return;
    if (found.length > (isOwed ? 2 * limits.entries : room)) return void (snapshot.isCut = true);
    room -= found.length;

    const names = found.map(({ name }) => name);
    const rules = await above.inside(workspace, place, names);
    const verdicts = follows || known?.rulesKey === rules.key ? known?.entries : undefined;
    const entries = new Map<string, TreeNode>();
    for (const entry of found) {
      if (pace.isDue()) await pace.rest();
      const { name } = entry;
      const [segments, isFolder] = [[...place.segments, name], entry.isDirectory()];
      const verdict = verdicts?.get(name);
      const stands = verdict && (follows || isFolder === wasFolder(verdict));
      const isIgnored = stands ? verdict.kind === 'ignored' : rules.ignores(segments, isFolder);
      const inner = isFolder && !isIgnored ? pathIn(workspace, place.folder, segments) : undefined;
      if (isIgnored || (inner && workspace.editorFolders.includes(inner.uri))) {
        entries.set(name, { kind: 'ignored', isFolder });
        continue;
      }
      const isHidden = node.isHidden || rules.hides(segments, isFolder);
      const child = inner ? newFolder(isHidden) : fileAt(path + sep + name, isHidden, startedAt);
      if (child) entries.set(name, child);
      if (inner && child?.kind === 'folder') {
        next.push({ place: inner, path: path + sep + name, node: child, previous: known?.entries?.get(name), rules });
      }
    }
    Object.assign(node, { entries, rulesKey: rules.key });
  }

  for (const { folder, path, node } of roots) {
    const place = pathIn(workspace, folder, []);
    const old = previous?.roots.find((root) => root.folder.uri === folder.uri)?.node;
    next.push({ place, path, node, previous: old, rules: await FolderRules.above(workspace, place) });
  }
  while (next.length > 0) {
    const level = next;
    next = [];
    await inParallel(level, visitFolder);
  }
  return snapshot;
}

/** A command can reach only what is on disk. */
function outermostFolders(workspace: Workspace): ReturnType<Workspace['folders']> {
  const onDisk = workspace.folders().filter(({ uri }) => uri.startsWith('file:'));
  return onDisk.filter(({ uri }) => !onDisk.some((other) => segmentsBelow(other.uri, uri)?.length));
}

function newFolder(isHidden: boolean): FolderNode {
  return { kind: 'folder', isHidden };
}

/** Undefined when it cannot be read. One that is gone is empty. */
function list(path: string): Promise<Dirent[] | undefined> {
  return readdir(path, { withFileTypes: true }).catch((error: unknown) => (hasCode(error, 'ENOENT') ? [] : undefined));
}

/** Undefined when it is gone. Its folder has just answered, and a synchronous call takes a third of the time. */
function fileAt(path: string, isHidden: boolean, now: number): TreeNode | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isFile() || stats.isSymbolicLink()) return stats && fileNode(stats, isHidden, now);
  } catch {
    // It is there, and that is all that can be known of it.
  }
  return { kind: 'ignored', isFolder: false };
}

function wasFolder(node: TreeNode): boolean {
  return node.kind === 'ignored' ? node.isFolder : node.kind === 'folder';
}

function fileNode(stats: Stats, isHidden: boolean, now: number): FileNode {
  const { size, mtimeMs, ctimeMs, birthtimeMs, ino, mode } = stats;
  const lack = stats.isSymbolicLink() ? 'link' : isHidden ? 'hidden' : undefined;
  const isRecent = ctimeMs > now - CLOCK_STEP_MS;
  return {
    kind: 'file',
    size,
    mtimeMs,
    ctimeMs,
    birthtimeMs,
    ino,
    mode: mode & PERMISSION_BITS,
    isHidden,
    isRecent,
    lack,
    copy: undefined,
  };
}
