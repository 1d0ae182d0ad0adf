import * as z from 'zod';
import { gitBlobHash } from '../../../core/git-hash';
import { ask, sha, type Remote } from './remote';

export interface TreeEntry {
  path: string;
  mode: string;
  sha: string;
  size?: number;
}

export interface Tree {
  tree: TreeEntry[];
  truncated: boolean;
}

const treeReply = z.object({
  tree: z.array(z.object({ path: z.string(), mode: z.string(), sha, size: z.int().optional() })),
  truncated: z.boolean(),
});

export function kindOf({ mode }: TreeEntry): 'file' | 'folder' | 'link' | 'submodule' {
  return ({ '040000': 'folder', '120000': 'link', '160000': 'submodule' } as const)[mode] ?? 'file';
}

/** Reads commits' files, and each folder only once. */
export class Trees {
  private readonly folders = new Map<string, Promise<Tree>>();

  constructor(private readonly remote: Remote) {}

  /**
   * The entry at a path, or the file, link or submodule that stands in its way, with its path from the root. It goes folder
   * by folder, since the whole tree of a large repository comes truncated.
   */
  async find(commit: string, segments: string[]): Promise<TreeEntry | undefined> {
    let entry: TreeEntry = { path: '', mode: '040000', sha: commit };
    for (const [depth, name] of segments.entries()) {
      if (kindOf(entry) !== 'folder') break;
      if (!this.folders.has(entry.sha)) this.folders.set(entry.sha, this.read(entry.sha));
      const { tree, truncated } = await this.folders.get(entry.sha)!;
      const path = segments.slice(0, depth + 1).join('/');
      const next = tree.find((one) => one.path === name);
      if (!next && truncated)
        throw new Error(`GitHub truncated the folder that would hold ${path}, so its state there is unknown.`);
      if (!next) return undefined;
      entry = { ...next, path };
    }
    return entry;
  }

  read(tree: string, options: { recursive?: '1' } = {}): Promise<Tree> {
    return ask(this.remote, 'GET /git/trees/{tree_sha}', { tree_sha: tree, ...options }, treeReply);
  }

  async bytesOf(blob: string, mostBytes: number): Promise<Uint8Array> {
    const { connection, repository } = this.remote;
    const { url } = connection.request.endpoint('GET /repos/{owner}/{repo}/git/blobs/{file_sha}', {
      ...repository,
      file_sha: blob,
    });
    const { bytes } = await connection.download(url, mostBytes, 'application/vnd.github.raw+json');
    if ((await gitBlobHash(bytes)) !== blob)
      throw new Error(`${connection.host} did not send the whole of blob ${blob}.`);
    return bytes;
  }
}
