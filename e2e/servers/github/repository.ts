import { type ChangedFile, type GitFile, type GitLeaf, GitObjects } from './git-objects';

export interface CommitOptions {
  /** By default the default branch, from which a new one starts. */
  branch?: string;
  message?: string;
  author?: string;
}

/** What a test sets up and looks at, and what the routes serve. It starts empty and public. */
export class Repository {
  readonly git: GitObjects;
  /** Commits by full name, such as `refs/heads/main`. */
  readonly refs = new Map<string, string>();
  readonly protectedBranches = new Set<string>();
  /** The logins that may not push. */
  readonly readOnlyUsers = new Set<string>();
  readonly owner: string;
  readonly name: string;
  readonly htmlUrl: string;
  readonly apiUrl: string;
  defaultBranch = 'main';
  isPrivate = false;
  /** A longer tree is truncated. */
  mostTreeEntries = 100_000;

  constructor(
    readonly fullName: string,
    origin: string,
    folder: string,
  ) {
    [this.owner = '', this.name = ''] = fullName.split('/');
    this.htmlUrl = `${origin}/${fullName}`;
    this.apiUrl = `${origin}/api/v3/repos/${fullName}`;
    this.git = new GitObjects(folder);
  }

  /** The commit that a branch, a tag, a ref or a SHA names. */
  resolve(revision = 'HEAD'): string | undefined {
    if (this.git.typeOf(revision) === 'commit') return revision;
    if (revision === 'HEAD') return this.head();
    const names = ['', 'refs/', 'refs/tags/', 'refs/heads/'].map((prefix) => prefix + revision);
    return names.map((name) => this.refs.get(name)).find(Boolean);
  }

  head(branch = this.defaultBranch): string | undefined {
    return this.refs.get(`refs/heads/${branch}`);
  }

  /** Commits exactly these files, and returns the commit's SHA. */
  commit(files: Record<string, GitFile>, options?: CommitOptions): string {
    return this.commitOn(new Map(), files, options);
  }

  /** Commits these changes, in which `null` deletes a file, and returns the commit's SHA. */
  change(files: Record<string, GitFile | null>, options?: CommitOptions): string {
    const parent = this.head(options?.branch) ?? this.head();
    return this.commitOn(parent ? this.git.leaves(parent) : new Map(), files, options);
  }

  /** The bytes of each file, by path. */
  files(revision?: string): Record<string, Buffer> {
    const blobs = this.git.entries(this.commitOf(revision), true).filter(({ type }) => type === 'blob');
    return Object.fromEntries(blobs.map(({ path, sha }) => [path, this.git.blob(sha)]));
  }

  /** The text of each file, by path. */
  texts(revision?: string): Record<string, string> {
    return Object.fromEntries(Object.entries(this.files(revision)).map(([path, bytes]) => [path, `${bytes}`]));
  }

  /** What `head` changed since it left `base`, as a pull request shows it. */
  changedFiles(base: string, head: string): ChangedFile[] {
    const tip = this.commitOf(head);
    return this.git.diff(this.git.mergeBase(this.commitOf(base), tip), tip);
  }

  /** The SHAs of the commits that `head` adds to `base`, the oldest first. */
  commitsBetween(base: string, head: string): string[] {
    return this.git.history(this.commitOf(head), this.commitOf(base)).reverse();
  }

  private commitOf(revision?: string): string {
    const sha = this.resolve(revision);
    if (!sha) throw new Error(`${this.fullName} has no commit at ${revision ?? 'HEAD'}.`);
    return sha;
  }

  private commitOn(
    leaves: Map<string, GitLeaf>,
    files: Record<string, GitFile | null>,
    { branch = this.defaultBranch, message = 'Change', author = 'ada' }: CommitOptions = {},
  ): string {
    for (const [path, file] of Object.entries(files)) {
      if (file === null) leaves.delete(path);
      else leaves.set(path, this.git.writeFile(file));
    }
    const parent = this.head(branch) ?? this.head();
    const tree = this.git.writeTree(leaves);
    const sha = this.git.writeCommit({ tree, parents: parent ? [parent] : [], author, message });
    this.refs.set(`refs/heads/${branch}`, sha);
    return sha;
  }
}
