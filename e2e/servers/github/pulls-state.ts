import type { ChangedFile, GitFile } from './git-objects';
import type { Repository } from './repository';
import { perRepository } from './route';

export interface PullOptions {
  /** The branch's name. */
  head: string;
  base?: string;
  title?: string;
  body?: string;
  author?: string;
  isDraft?: boolean;
  /** The `owner/name` that holds the branch. Its commits come from `push`. */
  fork?: string;
}

export interface LineComment {
  path: string;
  body: string;
  line: number;
  side?: 'LEFT' | 'RIGHT';
  start_line?: number;
  start_side?: 'LEFT' | 'RIGHT';
}

export interface Review {
  id: number;
  author: string;
  state: 'COMMENTED' | 'APPROVED' | 'CHANGES_REQUESTED' | 'PENDING';
  body: string;
  commit: string;
  comments: LineComment[];
  at: string;
}

/** What a test sets up and looks at, and what the routes serve. */
export class Pull {
  readonly head: string;
  readonly base: string;
  readonly title: string;
  readonly body?: string;
  readonly author: string;
  readonly isDraft: boolean;
  readonly fork?: string;
  readonly htmlUrl: string;
  readonly comments: { author: string; body: string }[] = [];
  readonly reviews: Review[] = [];
  /** The files whose diff is too large for GitHub to give a patch. */
  readonly patchless = new Set<string>();
  state: 'open' | 'closed' | 'merged' = 'open';
  /** Further files are counted, and never listed. */
  mostFiles = 3000;
  private tip: string;
  private readonly diffs = new Map<string, ChangedFile[]>();

  constructor(
    readonly repository: Repository,
    readonly number: number,
    options: PullOptions,
  ) {
    this.head = options.head;
    this.base = options.base ?? repository.defaultBranch;
    this.title = options.title ?? `Merge ${options.head}`;
    this.body = options.body;
    this.author = options.author ?? 'grace';
    this.isDraft = options.isDraft ?? false;
    this.fork = options.fork;
    this.htmlUrl = `${repository.htmlUrl}/pull/${number}`;
    this.tip = this.baseSha;
    this.tip = this.headSha;
  }

  get baseSha(): string {
    return this.repository.head(this.base)!;
  }

  get headSha(): string {
    const followsBranch = this.fork === undefined && this.state === 'open';
    return (followsBranch && this.repository.head(this.head)) || this.tip;
  }

  /** `owner:branch`. */
  get headLabel(): string {
    return `${this.fork?.split('/')[0] ?? this.repository.owner}:${this.head}`;
  }

  /** Commits these changes on its head, and returns the commit's SHA. A fork shares the objects, as on GitHub. */
  push(changes: Record<string, GitFile | null>): string {
    const { repository } = this;
    const branch = this.fork === undefined ? this.head : this.headLabel;
    repository.refs.set(`refs/heads/${branch}`, this.headSha);
    this.tip = repository.change(changes, { branch, author: this.author });
    if (this.fork !== undefined) repository.refs.delete(`refs/heads/${branch}`);
    return this.tip;
  }

  /** From the merge base. */
  files(commit = this.headSha): ChangedFile[] {
    const range = `${this.baseSha}...${commit}`;
    if (!this.diffs.has(range)) this.diffs.set(range, this.repository.changedFiles(this.baseSha, commit));
    return this.diffs
      .get(range)!
      .map((file) => (this.patchless.has(file.filename) ? { ...file, patch: undefined } : file));
  }

  /** Adds a review without GitHub's checks. */
  review(given: Partial<Omit<Review, 'id' | 'at'>>): Review {
    const { author = 'linus', state = 'COMMENTED', body = '', commit = this.headSha, comments = [] } = given;
    const id = this.number * 1000 + this.reviews.length + 1;
    const review = { id, author, state, body, commit, comments, at: new Date().toISOString() };
    this.reviews.push(review);
    return review;
  }
}

/** The oldest first. */
export const pullsOf = perRepository<Pull[]>(() => []);

/** Opens a pull request without GitHub's checks. By default it is grace's, so that ada may approve it. */
export function openPull(repository: Repository, options: PullOptions): Pull {
  const pulls = pullsOf(repository);
  const pull = new Pull(repository, pulls.length + 1, options);
  pulls.push(pull);
  return pull;
}
