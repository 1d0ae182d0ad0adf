import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';

/** A file's content, an executable's, a symbolic link's target, or a submodule's commit. */
export type GitFile = string | Uint8Array | { executable: string } | { link: string } | { submodule: string };

export interface GitLeaf {
  mode: string;
  sha: string;
}

export interface GitEntry extends GitLeaf {
  path: string;
  type: string;
  size?: number;
}

export interface GitCommit {
  sha: string;
  tree: string;
  parents: string[];
  author: string;
  message: string;
}

/** As GitHub lists it. A binary file and a mere rename have no patch. */
export interface ChangedFile {
  sha: string;
  filename: string;
  previous_filename?: string;
  status: string;
  additions: number;
  deletions: number;
  changes: number;
  patch?: string;
}

const STATUS: Record<string, string> = { A: 'added', D: 'removed', M: 'modified', R: 'renamed', T: 'changed' };

/**
 * The objects of a real bare repository, which Git itself reads. They are written directly, because Git's own commands
 * refuse the names that a hostile repository can hold. Every argument is an object's SHA.
 */
export class GitObjects {
  private readonly types = new Map<string, string>();

  constructor(private readonly folder: string) {
    mkdirSync(join(folder, 'refs'), { recursive: true });
    writeFileSync(join(folder, 'HEAD'), 'ref: refs/heads/main\n');
  }

  typeOf(sha: string): string | undefined {
    return this.types.get(sha);
  }

  blob(sha: string): Buffer {
    return this.git('cat-file', 'blob', sha);
  }

  commit(sha: string): GitCommit {
    const format = '--format=format:%T%x00%P%x00%an%x00%B';
    const [tree = '', parents = '', author = '', message = ''] = `${this.git('log', '-1', format, sha)}`.split('\0');
    return { sha, tree, parents: parents.split(' ').filter(Boolean), author, message: message.trimEnd() };
  }

  entries(tree: string, isRecursive: boolean): GitEntry[] {
    const listing = this.git('ls-tree', '-l', '-z', ...(isRecursive ? ['-r', '-t'] : []), tree);
    return [...String(listing).matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]*)\0/g)].map((match) => {
      const [, mode = '', type = '', sha = '', size, path = ''] = match;
      return { path, mode, type, sha, size: type === 'blob' ? Number(size) : undefined };
    });
  }

  /** Everything but folders, by path. */
  leaves(tree: string): Map<string, GitLeaf> {
    const leaves = this.entries(tree, true).filter(({ type }) => type !== 'tree');
    return new Map(leaves.map(({ path, mode, sha }) => [path, { mode, sha }]));
  }

  /** The commits of `head` that `base` lacks, the newest first. */
  history(head: string, base?: string): string[] {
    return `${this.git('rev-list', '--topo-order', head, ...(base ? [`^${base}`] : []))}`.split('\n').filter(Boolean);
  }

  mergeBase(one: string, other: string): string | undefined {
    const ancestors = new Set(this.history(one));
    return this.history(other).find((sha) => ancestors.has(sha));
  }

  /** Without `from`, every file is new. */
  diff(from: string | undefined, to: string): ChangedFile[] {
    const listing = `${this.git('diff-tree', '-r', '-M', '-z', from ?? this.writeTree([]), to)}`;
    const changes = listing.matchAll(/:\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]*)|(\w))\0([^\0]*)\0/g);
    return [...changes].map(([, before = '', after = '', previous_filename, letter = 'R', filename = '']) => {
      const patch = this.patch(before, after);
      const [additions = 0, deletions = 0] = [/^\+/gm, /^-/gm].map((sign) => patch?.match(sign)?.length);
      const counts = { additions, deletions, changes: additions + deletions };
      const sha = letter === 'D' ? before : after;
      return { sha, filename, previous_filename, status: STATUS[letter]!, ...counts, patch };
    });
  }

  writeFile(file: GitFile): GitLeaf {
    if (typeof file === 'string' || file instanceof Uint8Array)
      return { mode: '100644', sha: this.write('blob', file) };
    if ('executable' in file) return { mode: '100755', sha: this.write('blob', file.executable) };
    if ('link' in file) return { mode: '120000', sha: this.write('blob', file.link) };
    return { mode: '160000', sha: file.submodule };
  }

  writeTree(leaves: Iterable<[path: string, leaf: GitLeaf]>): string {
    const folders = new Map<string, [string, GitLeaf][]>();
    const entries: (GitLeaf & { name: string })[] = [];
    for (const [path, leaf] of leaves) {
      const [name = '', ...rest] = path.split('/');
      if (rest.length > 0) folders.set(name, [...(folders.get(name) ?? []), [rest.join('/'), leaf]]);
      else entries.push({ name, ...leaf });
    }
    for (const [name, inside] of folders) entries.push({ name, mode: '40000', sha: this.writeTree(inside) });
    const keyOf = ({ name, mode }: (typeof entries)[number]) => Buffer.from(mode === '40000' ? `${name}/` : name);
    entries.sort((a, b) => Buffer.compare(keyOf(a), keyOf(b)));
    const parts = entries.flatMap(({ name, mode, sha }) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(sha, 'hex')]);
    return this.write('tree', Buffer.concat(parts));
  }

  writeCommit({ tree, parents, author, message }: Omit<GitCommit, 'sha'>): string {
    const signature = `${author} <${author}@example.com> 1700000000 +0000`;
    const head = [
      `tree ${tree}`,
      ...parents.map((sha) => `parent ${sha}`),
      `author ${signature}`,
      `committer ${signature}`,
    ];
    return this.write('commit', `${head.join('\n')}\n\n${message}\n`);
  }

  private patch(before: string, after: string): string | undefined {
    const sides = [before, after].map((sha) => (this.types.has(sha) ? sha : this.write('blob', '')));
    return /(?<=\n)@@ .*(?=\n$)/s.exec(`${this.git('diff', ...sides)}`)?.[0];
  }

  private write(type: string, content: string | Uint8Array): string {
    const body = Buffer.from(content);
    const object = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]);
    const sha = createHash('sha1').update(object).digest('hex');
    if (this.types.has(sha)) return sha;
    this.types.set(sha, type);
    const folder = join(this.folder, 'objects', sha.slice(0, 2));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, sha.slice(2)), deflateSync(object, { level: 1 }));
    return sha;
  }

  /** Synchronous, so that no request sees half of another. */
  private git(...args: string[]): Buffer {
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
    return execFileSync('git', [`--git-dir=${this.folder}`, ...args], { env, maxBuffer: 2 ** 27, stdio: 'pipe' });
  }
}
