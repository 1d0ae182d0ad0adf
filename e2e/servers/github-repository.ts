import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { deflateSync } from 'node:zlib';

/** A file's content, a symbolic link's target, or a submodule's commit. */
export type GitFile = string | Uint8Array | { link: string } | { submodule: string };

export interface GitEntry {
  path: string;
  mode: string;
  type: string;
  sha: string;
  size?: number;
}

const AUTHOR = 'Ada <ada@example.com> 1700000000 +0000';

/**
 * A real bare repository, which Git itself reads. Its objects are written directly, because Git's own commands refuse
 * the names that a hostile repository can hold.
 */
export class GitRepository {
  private head?: string;
  private readonly written = new Set<string>();

  constructor(private readonly folder: string) {
    mkdirSync(join(folder, 'refs'), { recursive: true });
    writeFileSync(join(folder, 'HEAD'), 'ref: refs/heads/main\n');
  }

  /** Commits exactly these files on `main`, and returns the commit's SHA. */
  commit(files: Record<string, GitFile>): string {
    const parent = this.head ? `parent ${this.head}\n` : '';
    const tree = this.writeTree(Object.entries(files));
    this.head = this.write('commit', `tree ${tree}\n${parent}author ${AUTHOR}\ncommitter ${AUTHOR}\n\nChange\n`);
    mkdirSync(join(this.folder, 'refs/heads'), { recursive: true });
    writeFileSync(join(this.folder, 'refs/heads/main'), `${this.head}\n`);
    return this.head;
  }

  /** Undefined when Git fails, as for an object that is missing. */
  async git(...args: string[]): Promise<Buffer | undefined> {
    const options = { encoding: 'buffer', maxBuffer: 2 ** 27 } as const;
    const run = promisify(execFile)('git', [`--git-dir=${this.folder}`, ...args], options);
    return (await run.catch(() => undefined))?.stdout;
  }

  async line(...args: string[]): Promise<string | undefined> {
    return (await this.git(...args))?.toString().trim();
  }

  async entries(tree: string, isRecursive: boolean): Promise<GitEntry[]> {
    const listing = await this.git('ls-tree', '-l', '-z', ...(isRecursive ? ['-r', '-t'] : []), tree);
    return [...String(listing).matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]*)\0/g)].map((match) => {
      const [, mode = '', type = '', sha = '', size, path = ''] = match;
      return { path, mode, type, sha, size: type === 'blob' ? Number(size) : undefined };
    });
  }

  private writeTree(files: [path: string, file: GitFile][]): string {
    const folders = new Map<string, typeof files>();
    const entries: { name: string; mode: string; sha: string }[] = [];
    for (const [path, file] of files) {
      const [name = '', ...rest] = path.split('/');
      if (rest.length > 0) folders.set(name, [...(folders.get(name) ?? []), [rest.join('/'), file]]);
      else entries.push({ name, ...this.writeFile(file) });
    }
    for (const [name, inside] of folders) entries.push({ name, mode: '40000', sha: this.writeTree(inside) });
    const keyOf = ({ name, mode }: (typeof entries)[number]) => Buffer.from(mode === '40000' ? `${name}/` : name);
    entries.sort((a, b) => Buffer.compare(keyOf(a), keyOf(b)));
    const parts = entries.flatMap(({ name, mode, sha }) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(sha, 'hex')]);
    return this.write('tree', Buffer.concat(parts));
  }

  private writeFile(file: GitFile): { mode: string; sha: string } {
    if (typeof file === 'string' || file instanceof Uint8Array)
      return { mode: '100644', sha: this.write('blob', file) };
    return 'link' in file
      ? { mode: '120000', sha: this.write('blob', file.link) }
      : { mode: '160000', sha: file.submodule };
  }

  private write(type: string, content: string | Uint8Array): string {
    const body = Buffer.from(content);
    const object = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]);
    const sha = createHash('sha1').update(object).digest('hex');
    if (this.written.has(sha)) return sha;
    this.written.add(sha);
    const folder = join(this.folder, 'objects', sha.slice(0, 2));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, sha.slice(2)), deflateSync(object, { level: 1 }));
    return sha;
  }
}
