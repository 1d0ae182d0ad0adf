import { isObject } from '../../../core/json';
import { parseJsonc } from '../../../core/jsonc';

export interface ServersFile {
  /** By name, unchecked. */
  servers: [string, unknown][];
  inputs: unknown[];
}

const MOST_SERVERS = 100;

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
