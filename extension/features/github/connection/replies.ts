import type * as z from 'zod';
import { describeStranger } from '../../../core/github';
import type { Connection } from '../parts';
import { GitHubError, unknownOutcome } from './errors';

const LARGEST_PAGE = 100;

type Parameters = Record<string, unknown>;

/** One request with its reply checked. `route` is Octokit's, such as `GET /repos/{owner}/{repo}`. */
export async function call<Reply>(
  connection: Connection,
  route: string,
  parameters: Parameters,
  schema: z.ZodType<Reply>,
): Promise<Reply> {
  return checked(connection, route, schema, (await connection.request(route, parameters)).data);
}

/** One page of a list, which `parameters` choose. */
export async function readPage<Reply>(
  connection: Connection,
  route: string,
  parameters: Parameters,
  schema: z.ZodType<Reply>,
): Promise<{ reply: Reply; hasMore: boolean }> {
  const { data, headers } = await connection.request(route, parameters);
  return { reply: checked(connection, route, schema, data), hasMore: /rel="next"/.test(headers.link ?? '') };
}

/** The first `most` items of a list. `schema` turns one reply into its items. */
export async function readList<Item>(
  connection: Connection,
  route: string,
  parameters: Parameters,
  schema: z.ZodType<Item[]>,
  most: number,
): Promise<{ items: Item[]; isTruncated: boolean }> {
  const items: Item[] = [];
  // Pages are asked for by number, so that no address from a reply is ever called.
  for (let page = 1; ; page++) {
    const paged = { ...parameters, per_page: Math.min(most, LARGEST_PAGE), page };
    const { reply, hasMore } = await readPage(connection, route, paged, schema);
    items.push(...reply);
    if (!hasMore || reply.length === 0 || items.length >= most) {
      return { items: items.slice(0, most), isTruncated: hasMore || items.length > most };
    }
  }
}

function checked<Reply>({ host }: Connection, route: string, schema: z.ZodType<Reply>, data: unknown): Reply {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const where = parsed.error.issues[0]?.path.join('.') || 'its start';
  const message = `${describeStranger(host)} The reply to ${route} differs at ${where}.`;
  throw route.startsWith('GET ') ? new GitHubError('not-github', message) : unknownOutcome(message);
}
