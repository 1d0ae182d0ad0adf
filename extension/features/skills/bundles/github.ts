import * as z from 'zod';
import type { BundleSource } from '../../../../shared/bundles';
import { readUpTo } from '../../../core/bytes';
import { gitBlobHash } from '../../../core/git-hash';
import { describeRateLimit, describeStranger, LARGEST_REPLY, PUBLIC_API } from '../../../core/github';
import { objectIn, parseJson } from '../../../core/json';
import { decodeText } from '../../../core/log/storage';
import { oneLine } from '../../../core/text';
import { quoted } from './paths';

const PUBLIC_FILES = 'https://raw.githubusercontent.com';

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

/** Reads one commit without signing in. It sends no header that would need a browser's preflight. */
export class GitHubCommit {
  constructor(
    private readonly api: URL,
    private readonly source: BundleSource,
    private readonly signal: AbortSignal,
  ) {}

  /** The trees' own endpoint would also take a branch or a tree that is named like a commit. */
  async rootTree(): Promise<string> {
    const { sha, tree } = await this.json(`commits/${this.source.commit}`, commitAnswer);
    if (sha !== this.source.commit) throw new Error(`${this.api.host} answered with another commit, ${sha}.`);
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
    const unmetered = this.api.origin === PUBLIC_API && (await this.publicFile(path, entry.size));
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
    const response = await fetch(url, { headers: { accept }, signal }).catch(unreachable);
    const bytes = await readUpTo(response, response.ok ? mostBytes : 10_000).catch(unreachable);
    if (!response.ok) throw new Error(this.describeRefusal(response, objectIn(decodeText(bytes)).message));
    return bytes;
  }

  private describeRefusal(response: Response, message: unknown): string {
    const { host } = this.api;
    const { repository, commit } = this.source;
    const { status } = response;
    const said = typeof message === 'string' ? oneLine(message, 200) : '';
    const limit = describeRateLimit(host, response, said);
    if (limit) return limit;
    if ([404, 409, 422].includes(status)) {
      return `${host} has no commit ${commit} in a public repository ${repository}. Private ones cannot be read.`;
    }
    if (status === 401) return `${host} requires a sign-in. Bundles can come only from public repositories.`;
    return `${host} answered with status ${status}. ${said}`.trim();
  }
}
