import * as z from 'zod';
import { isObject } from '../../../core/json';
import { parseJsonc } from '../../../core/jsonc';
import { decodeMarked } from '../../../core/workspace/encoding';
import { normalizeLineEndings } from '../../../core/workspace/lines';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Input } from '../host';

export interface ServersFile {
  /** By name, unchecked. */
  servers: [string, unknown][];
  inputs: unknown[];
}

const MOST_BYTES = 256 * 1024;
const MOST_SERVERS = 100;
const ASSIGNMENT =
  /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|:(?=[ \t]))[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`(?=[ \t]*(?:#|$))|(.*))/gm;

const option = z.union([z.string(), z.object({ value: z.string() }).transform(({ value }) => value)]);
const input = z.object({
  id: z.string(),
  type: z.enum(['promptString', 'pickString']).optional(),
  description: z.string().max(1000).optional(),
  password: z.boolean().optional(),
  default: z.string().optional(),
  options: z.array(option).optional(),
});

/** Undefined when nothing is there. */
export async function readText(workspace: Workspace, uri: string): Promise<string | undefined> {
  const stat = await workspace.stat(uri);
  if (!stat) return undefined;
  if (stat.kind !== 'file') throw new Error('It is not a regular file.');
  if (stat.size > MOST_BYTES) throw new Error(`It is over the limit of ${MOST_BYTES / 1024} KiB.`);
  const text = decodeMarked(await workspace.read(uri));
  if (text === undefined) throw new Error('It is neither UTF-8 nor UTF-16. Save it as UTF-8.');
  return normalizeLineEndings(text);
}

/** VS Code's file has `servers`, and other agents' have `mcpServers`. Either may have either. */
export function parseServersFile(text: string): ServersFile {
  const content = parseJsonc(text) ?? {};
  const { servers = {}, mcpServers = {}, inputs, ...others } = isObject(content) ? content : {};
  if (!isObject(content) || !isObject(servers) || !isObject(mcpServers))
    throw new Error('It must be one object, whose "servers" or "mcpServers" holds each server under its name.');
  const all = Object.entries({ ...mcpServers, ...servers });
  if (all.length > MOST_SERVERS) throw new Error(`It has more than ${MOST_SERVERS} servers.`);
  if (!content.servers && !content.mcpServers && Object.keys(others).some((key) => key !== '$schema'))
    throw new Error('It has neither "servers" nor "mcpServers".');
  return { servers: all, inputs: Array.isArray(inputs) ? inputs : [] };
}

/** One that is not declared is asked for by its id, as a secret. */
export function inputNamed(id: string, declared: unknown[]): Input {
  const found = declared.find((each) => isObject(each) && each.id === id) ?? { id, password: true };
  const { data } = input.safeParse(found);
  if (!data) throw new Error(`The input "${id}" must be a promptString or a pickString.`);
  return data;
}

export function parseEnvFile(text: string): Record<string, string> {
  const unescape = (_: string, character: string) => (character === 'n' ? '\n' : character);
  return Object.fromEntries(
    [...text.matchAll(ASSIGNMENT)].map(([, name, escaped, literal, ticked, bare]) => [
      name,
      escaped?.replace(/\\([n"\\])/g, unescape) ?? literal ?? ticked ?? bare!.replace(/(^|\s)#.*/, '').trim(),
    ]),
  );
}
