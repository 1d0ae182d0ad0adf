import * as z from 'zod';
import { parseJson } from '../../../core/json';
import type { WorkspaceFolder } from '../../../core/workspace/workspace';
import type { Checkout, Server } from '../parts';
import { repositoryNamed } from './addresses';

// Remote Repositories documents none of this. The numbers are those of the typings that other extensions keep for it.
const IN_ADDRESS = ['branch', 'tag', 'commit', 'pull-request', 'any-name'] as const;
const IN_REVISION = ['branch', 'branch-of-fork', 'tag', 'commit'] as const;

const FOLDER = /^vscode-vfs:\/\/github(?:(?:\+|%2b)([^/]*))?\/(.*)$/i;
const COMMIT = /^[0-9a-f]{40}$/;

const authority = z.object({
  v: z.literal(1),
  ref: z.object({ type: z.int(), id: z.coerce.string().min(1) }).optional(),
});
const revision = z.object({ type: z.int(), name: z.string().min(1), revision: z.string().regex(COMMIT) });

/** What the provider of a virtual folder says that it shows now, or undefined. */
export type AskProvider = (uri: string) => Promise<unknown>;

export async function virtualCheckout(
  folder: WorkspaceFolder,
  server: Server,
  askProvider: AskProvider,
): Promise<Checkout | undefined> {
  const [, hex, path] = FOLDER.exec(folder.uri) ?? [];
  // These folders are on github.com, and a repository of the same name on another server is another one.
  if (path === undefined || server.kind === 'enterprise') return undefined;
  const names = path.split('/').filter(Boolean).map(decodeURIComponent);
  const repository = repositoryNamed(names.slice(0, 2).join('/'));
  if (!repository) return undefined;

  const prefix = names.slice(2).map((name) => `${name}/`);
  const named = hex === undefined ? undefined : refInAddress(hex);
  const shown = revision.safeParse(await askProvider(folder.uri)).data;
  // The provider knows of a switch that the address does not show, but not the number of a pull request.
  const at = shown && !(named && 'pullRequest' in named) ? refShown(shown) : named;
  return { ...repository, folder, kind: 'virtual', prefix: prefix.join(''), at, shownCommit: shown?.revision };
}

function refInAddress(hex: string): Checkout['at'] {
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  const parsed = authority.safeParse(parseJson(new TextDecoder().decode(bytes))).data;
  if (parsed && !parsed.ref) return undefined;
  const { type = -1, id = '' } = parsed?.ref ?? {};
  const kind = IN_ADDRESS[type];
  if (kind === 'commit' || (kind === 'any-name' && COMMIT.test(id))) return { commit: id };
  if (kind === 'branch' || kind === 'any-name') return { branch: id };
  if (kind === 'tag') return { tag: id };
  if (kind === 'pull-request' && /^[1-9]\d{0,9}$/.test(id)) return { pullRequest: Number(id) };
  // To take it for the default branch could put a commit there.
  throw new Error('The address of the virtual workspace does not say in a known way which branch it shows.');
}

function refShown({ type, name, revision: commit }: z.infer<typeof revision>): Checkout['at'] {
  const kind = IN_REVISION[type];
  if (kind === 'branch') return { branch: name };
  return kind === 'tag' ? { tag: name } : { commit };
}
