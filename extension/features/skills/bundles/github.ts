import * as z from 'zod';
import type { BundleSource } from '../../../../shared/bundles';
import { readUpTo } from '../../../core/bytes';
import { gitBlobHash } from '../../../core/git-hash';
import {
  describeRateLimit,
  describeStranger,
  HOW_TO_SIGN_IN,
  LARGEST_REPLY,
  PUBLIC_API,
  type FindSignIn,
  type SignedInReader,
} from '../../../core/github';
import { objectIn, parseJson } from '../../../core/json';
import { decodeText } from '../../../core/log/storage';
import { oneLine } from '../../../core/text';
import { quoted } from './paths';

const PUBLIC_FILES = 'https://raw.githubusercontent.com';
/** A private repository, a server that is closed to strangers, and the rate limit. */
const MENDED_BY_SIGN_IN = [401, 403, 404, 429];

const objectId = z.string().regex(/^[0-9a-f]{40}$/);
const commitAnswer = z.object({ sha: objectId, tree: z.object({ sha: objectId }) });
const treeEntry = z.object({
  path: z.string(),
  mode: z.string(),
  type: z.enum(['blob', 'tree', 'commit']),
  sha: objectId,
  size: z.int().nonnegative().default(0),
});
const treeAnswer = z.object({ tree: z.array(treeEntry), truncated: z.boolean() });

export type TreeEntry = z.infer<typeof treeEntry>;

/** Reads one commit. The user's sign-in is used only once GitHub has refused a request without it. */
export class GitHubCommit {
  private signedIn?: SignedInReader;
  /** Whether the commit was found without a sign-in. */
  private isPublic = false;

  constructor(
    private readonly api: URL,
    private readonly source: BundleSource,
    private readonly signal: AbortSignal,
    private readonly findSignIn: FindSignIn,
  ) {}

  /** The trees' own endpoint would also take a branch or a tree that is named like a commit. */
  async rootTree(): Promise<string> {
    const { sha, tree } = await this.json(`commits/${this.source.commit}`, commitAnswer);
    if (sha !== this.source.commit) throw new Error(`${this.api.host} answered with another commit, ${sha}.`);
    this.isPublic = !this.signedIn;
    return tree.sha;
  }

  async tree(sha: string, depth: 'shallow' | 'recursive'): Promise<TreeEntry[]> {
    const { tree, truncated } = await this.json(
      `trees/${sha}${depth === 'recursive' ? '?recursive=1' : ''}`,
      treeAnswer,
    );
    if (truncated) throw new Error('GitHub truncated the list of files, so it is incomplete. Choose a smaller folder.');
    return tree;
  }

  /** `folder` is where the entry's path starts in the repository. The bytes are those of its Git hash. */
  async blob(entry: TreeEntry, folder: string): Promise<Uint8Array> {
    const path = folder + entry.path;
    const unmetered = this.isPublic && this.api.origin === PUBLIC_API && (await this.publicFile(path, entry.size));
    if (unmetered && (await gitBlobHash(unmetered)) === entry.sha) return unmetered;
    const bytes = await this.get(`blobs/${entry.sha}`, 'application/vnd.github.raw+json', entry.size);
    if (!bytes) throw new Error(`${quoted(path)} is larger than the commit says.`);
    if ((await gitBlobHash(bytes)) !== entry.sha) throw new Error(`${quoted(path)} does not match its Git hash.`);
    return bytes;
  }

  /** This host does not count toward the API's 60 requests an hour. Whatever goes wrong, the API is asked next. */
  private async publicFile(path: string, size: number): Promise<Uint8Array | undefined> {
    const { repository, commit } = this.source;
    const url = `${PUBLIC_FILES}/${repository}/${commit}/${path.split('/').map(encodeURIComponent).join('/')}`;
    return fetch(url, { signal: this.signal })
      .then((response) => readUpTo(response, size))
      .catch(() => undefined);
  }

  private async json<Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer> {
    const bytes = await this.get(path, 'application/vnd.github+json', LARGEST_REPLY);
    const answer = schema.safeParse(parseJson(decodeText(bytes))).data;
    if (answer) return answer;
    throw new Error(describeStranger(this.api.host));
  }

  private async get(path: string, accept: string, mostBytes: number): Promise<Uint8Array | undefined> {
    const { api, source, signal } = this;
    const unreachable = (cause: unknown): never => {
      signal.throwIfAborted();
      throw new Error(`The connection to ${api.host} failed. Check the network, and try again.`, { cause });
    };
    const url = `${api.origin}${api.pathname.replace(/\/+$/, '')}/repos/${source.repository}/git/${path}`;
    if (!this.signedIn) {
      // No header here needs a browser's preflight.
      const response = await fetch(url, { headers: { accept }, signal }).catch(unreachable);
      const bytes = await readUpTo(response, response.ok ? mostBytes : 10_000).catch(unreachable);
      if (response.ok) return bytes;
      const reader = MENDED_BY_SIGN_IN.includes(response.status) && (await this.findSignIn(signal));
      if (!reader) throw new Error(this.describeRefusal(response, objectIn(decodeText(bytes)).message));
      this.signedIn = reader;
    }
    const { bytes, isTruncated } = await this.signedIn.download(url, mostBytes, accept);
    return isTruncated ? undefined : bytes;
  }

  private describeRefusal(response: Response, message: unknown): string {
    const { host } = this.api;
    const { repository, commit } = this.source;
    const { status } = response;
    const said = typeof message === 'string' ? oneLine(message, 200) : '';
    const limit = describeRateLimit(host, response, said);
    if (limit) return `${limit} The limit is far higher with a sign-in. ${HOW_TO_SIGN_IN}`;
    if ([404, 409, 422].includes(status)) {
      return `${host} has no commit ${commit} in a public repository ${repository}. A private one needs a sign-in. ${HOW_TO_SIGN_IN}`;
    }
    if (status === 401) return `${host} requires a sign-in. ${HOW_TO_SIGN_IN}`;
    return `${host} answered with status ${status}. ${said}`.trim();
  }
}
