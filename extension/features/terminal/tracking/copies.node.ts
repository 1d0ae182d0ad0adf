import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { promisify } from 'node:util';
import { Pace } from '../../../core/workspace/pace';
import { inParallel } from '../../../core/in-parallel';
import { readToKeep } from './read-file.node';
import {
  sameStamp,
  type Copy,
  type FileNode,
  type FolderNode,
  type Limits,
  type Snapshot,
  type TreeNode,
} from './snapshot';

const read = promisify(fs.read);

interface Wanted {
  path: string;
  node: FileNode;
  /** It may well hold the same bytes. */
  earlier?: Copy;
}

/** The workspace's bytes from before a command, in one file without a name: the system frees it however the host ends. */
export class Copies {
  private readonly file: number;
  private size = 0;
  /** The bytes that the latest snapshot uses. */
  private used = 0;

  constructor(private readonly limits: Limits) {
    const path = join(tmpdir(), `outrigger-copies-${randomUUID()}`);
    this.file = fs.openSync(path, 'wx+', 0o600);
    fs.unlinkSync(path);
  }

  /** So much of it is out of date that a fresh start is due. */
  get isWasteful(): boolean {
    return this.size - this.used > this.limits.copyBytes / 4;
  }

  /** Gives each file of the snapshot a copy, or the reason why it has none. Only what `previous` lacks is read. */
  async fill(snapshot: Snapshot, previous: Snapshot | undefined, signal: AbortSignal): Promise<void> {
    const wanted: Wanted[] = [];
    const pace = new Pace(signal);
    this.used = 0;
    const takeOver = async (folder: FolderNode, old: TreeNode | undefined, at: string) => {
      if (pace.isDue()) await pace.rest();
      for (const [name, node] of folder.entries ?? []) {
        const was = old?.kind === 'folder' ? old.entries?.get(name) : undefined;
        if (node.kind === 'folder') await takeOver(node, was, at + sep + name);
        if (node.kind !== 'file' || node.lack) continue;
        const file = was?.kind === 'file' ? was : undefined;
        if (file?.copy && !file.isRecent && sameStamp(file, node)) this.use(node, file.copy);
        else wanted.push({ path: at + sep + name, node, earlier: file?.copy });
      }
    };
    for (const { path, node } of snapshot.roots)
      await takeOver(node, previous?.roots.find((root) => root.path === path)?.node, path);

    const deadline = Date.now() + this.limits.milliseconds;
    // Source files are small, so they come before pictures and data.
    wanted.sort((a, b) => a.node.size - b.node.size);
    await inParallel(wanted, async (file) => {
      signal.throwIfAborted();
      if (Date.now() > deadline) file.node.lack = 'over-limit';
      else await this.copy(file);
    });
  }

  async read({ start, length }: Copy): Promise<Buffer> {
    const { buffer, bytesRead } = await read(this.file, Buffer.allocUnsafe(length), 0, length, start);
    if (bytesRead !== length) throw new Error('The copy of a file is damaged.');
    return buffer;
  }

  close(): void {
    fs.close(this.file, () => {});
  }

  private async copy({ path, node, earlier }: Wanted): Promise<void> {
    // The room between the two limits is for files that change once the copies are full.
    const most = earlier ? 1.5 * this.limits.copyBytes : this.limits.copyBytes;
    const fits = () => this.size + node.size <= most;
    const bytes =
      fits() || node.size > this.limits.fileBytes ? await readToKeep(path, node, this.limits) : 'over-limit';
    if (typeof bytes === 'string') return void (node.lack = bytes);
    if (earlier?.length === bytes.length && bytes.equals(await this.read(earlier))) return this.use(node, earlier);
    if (!fits()) return void (node.lack = 'over-limit');

    const copy = { start: this.size, length: bytes.length };
    this.size += bytes.length;
    const bytesWritten = fs.writeSync(this.file, bytes, 0, bytes.length, copy.start);
    if (bytesWritten !== bytes.length) throw new Error('The temporary folder is full.');
    this.use(node, copy);
  }

  private use(node: FileNode, copy: Copy): void {
    node.copy = copy;
    this.used += copy.length;
  }
}
