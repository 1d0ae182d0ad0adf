import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ErrorCode, McpError, ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { oneLine } from '../../../core/text';
import { firstIssue } from './explain';

const MAX_PAGES = 200;
const MAX_ENTRIES = 10_000;

export interface ListKind<Entry> {
  name: 'tools' | 'resources' | 'prompts';
  schema: z.ZodType<Entry>;
  keyOf(entry: Entry): string;
}

const named = z.object({ name: z.string() });

/** Entries are checked one by one, since the SDK would refuse a whole page for one of them. */
export async function readList<Entry>(
  client: Client,
  { name, schema, keyOf }: ListKind<Entry>,
  signal: AbortSignal,
  log: (line: string) => void,
): Promise<Entry[]> {
  if (!client.getServerCapabilities()?.[name]) return [];
  const entries = new Map<string, Entry>();
  const cursors = new Set<string>();
  let cursor: string | undefined;
  let seen = 0;
  for (;;) {
    const page = await readPage(client, name, cursor, signal);
    for (const given of page.entries.slice(0, MAX_ENTRIES - seen)) {
      const { data, error } = schema.safeParse(given);
      if (error) {
        const label = oneLine(named.safeParse(given).data?.name ?? 'one without a name', 100);
        log(`Left out of the ${name}: ${label}. ${firstIssue(error)}`);
      } else if (!entries.has(keyOf(data))) entries.set(keyOf(data), data);
    }
    seen += page.entries.length;
    cursor = page.cursor;
    if (seen > MAX_ENTRIES || (cursor && cursors.size + 1 >= MAX_PAGES)) {
      log(`The list of ${name} is too long. Only its first ${entries.size} are used.`);
      break;
    }
    if (!cursor) break;
    if (cursors.has(cursor)) {
      log(`The list of ${name} repeats a page, so it may be incomplete.`);
      break;
    }
    cursors.add(cursor);
  }
  return [...entries.values()];
}

async function readPage(
  client: Client,
  name: ListKind<unknown>['name'],
  cursor: string | undefined,
  signal: AbortSignal,
): Promise<{ entries: unknown[]; cursor?: string }> {
  try {
    const page = await client.request({ method: `${name}/list`, params: cursor ? { cursor } : {} }, ResultSchema, {
      signal,
    });
    // Servers written in Go send null for an empty list.
    const entries = page[name] ?? [];
    if (!Array.isArray(entries)) throw new Error(`The server’s list of ${name} is not a list.`);
    return { entries, cursor: typeof page.nextCursor === 'string' ? page.nextCursor : undefined };
  } catch (error) {
    // Some announce a capability that they do not serve.
    if (error instanceof McpError && error.code === ErrorCode.MethodNotFound) return { entries: [] };
    throw error;
  }
}
