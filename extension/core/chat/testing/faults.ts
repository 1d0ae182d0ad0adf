import * as fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { diskStorage } from '../../../node/disk-storage';
import { replacingFiles } from '../../log/replacing-files';
import type { Storage } from '../../log/storage';
import { Serial } from '../../serial';
import type { Workspace } from '../../workspace/workspace';

/** One change to the disk, at the grain at which a process can end. */
export interface Write {
  place: 'storage' | 'workspace';
  name: string;
  needsRoom: boolean;
  /** Each leaves what the write would if it were cut short at one point. */
  tears: (() => void)[];
}

/** Called before each write, while no other is under way. If it throws, the write fails. */
export type Interceptor = (write: Write) => void;

export const STORAGE_KINDS = ['appends', 'replaces'] as const;
export type StorageKind = (typeof STORAGE_KINDS)[number];

/** The real storage of either host, and a workspace, whose every write passes `intercept`. */
export function intercepted(kind: StorageKind, root: string, workspace: Workspace, intercept: Interceptor) {
  const writes = new Serial();
  const step = <Value>(write: Write, work: () => Value | Promise<Value>) =>
    writes.run(async () => {
      intercept(write);
      return work();
    });
  const stored = (name: string, needsRoom: boolean, ...tears: Write['tears']): Write => ({
    place: 'storage',
    name,
    needsRoom,
    tears,
  });
  const changed = (...parts: Parameters<typeof stored>): Write => ({ ...stored(...parts), place: 'workspace' });

  const disk = diskStorage(root);
  const at = (path: string) => join(root, path);
  const appending: Partial<Storage> = {
    write: (path, bytes) => step(stored(`write ${path}`, true), () => disk.write(path, bytes)),
    append(path, bytes) {
      const tears = middlesOfLines(bytes).map((end) => () => fs.appendFileSync(at(path), bytes.subarray(0, end)));
      return step(stored(`append ${path}`, true, ...tears), () => disk.append!(path, bytes));
    },
    lock: (path) => step(stored(`lock ${path}`, true), () => disk.lock(path)),
  };
  const replacing: Partial<Storage> = {
    append: undefined,
    ...replacingFiles({
      read: disk.read,
      list: disk.list,
      write: (path, bytes) =>
        step(
          stored(`write ${path}`, true, () => put(at(path), halfOf(bytes))),
          () => put(at(path), bytes),
        ),
      rename: (from, to) =>
        step(
          stored(`rename ${from}`, true, () => fs.rmSync(at(to), { force: true })),
          () => fs.renameSync(at(from), at(to)),
        ),
    }),
  };

  const storage: Storage = {
    ...disk,
    ...(kind === 'appends' ? appending : replacing),
    remove: (path) => step(stored(`remove ${path}`, false), () => disk.remove(path)),
  };
  const watched: Workspace = {
    ...workspace,
    write: (uri, bytes) =>
      step(
        changed(`write ${uri}`, true, () => put(fileURLToPath(uri), halfOf(bytes))),
        () => workspace.write(uri, bytes),
      ),
    setMode: (uri, mode) => step(changed(`set the mode of ${uri}`, false), () => workspace.setMode(uri, mode)),
    createFolder: (uri) => step(changed(`create ${uri}`, true), () => workspace.createFolder(uri)),
    remove: (uri) => step(changed(`remove ${uri}`, false), () => workspace.remove(uri)),
  };
  return { storage, workspace: watched };
}

/** All that a folder holds, by path. Bytes are kept as Latin-1 text, which shows well in a failed comparison. */
export type Snapshot = Record<string, 'folder' | { bytes: string; isExecutable: boolean }>;

/** Leaves out locks, which end with their process. */
export function snapshotOf(root: string): Snapshot {
  const entries = fs.readdirSync(root, { recursive: true, withFileTypes: true }).filter(({ name }) => name !== 'lock');
  return Object.fromEntries(
    entries.map((entry) => {
      const path = join(entry.parentPath, entry.name);
      if (entry.isDirectory()) return [relative(root, path), 'folder'];
      const isExecutable = (fs.statSync(path).mode & 0o100) !== 0;
      return [relative(root, path), { bytes: fs.readFileSync(path, 'latin1'), isExecutable }];
    }),
  );
}

/** Makes a folder hold exactly this, apart from its locks. */
export function restoreSnapshot(root: string, snapshot: Snapshot): void {
  const now = snapshotOf(root);
  for (const name of Object.keys(now)) {
    const isKept = JSON.stringify(now[name]) === JSON.stringify(snapshot[name]);
    if (!isKept) fs.rmSync(join(root, name), { recursive: true, force: true });
  }
  for (const [name, entry] of Object.entries(snapshot)) {
    const path = join(root, name);
    if (entry === 'folder') fs.mkdirSync(path, { recursive: true });
    else if (!fs.existsSync(path)) put(path, Buffer.from(entry.bytes, 'latin1'), entry.isExecutable ? 0o755 : 0o644);
  }
}

function put(path: string, bytes: Uint8Array, mode?: number): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, bytes, { mode });
}

function halfOf(bytes: Uint8Array): Uint8Array {
  return bytes.subarray(0, bytes.length >> 1);
}

/** Which events share a write depends on timing, so each of them is torn. */
function middlesOfLines(bytes: Uint8Array): number[] {
  const lines = Buffer.from(bytes)
    .toString('latin1')
    .matchAll(/[^\n]+/g);
  return [...lines].map((line) => line.index + (line[0].length >> 1));
}

/** Names the fault in the message of a check that fails. */
export async function afterFault(name: string, check: () => Promise<void>): Promise<void> {
  await check().catch((error: Error) => {
    error.message = `${name}: ${error.message}`;
    throw error;
  });
}
