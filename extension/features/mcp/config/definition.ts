import * as z from 'zod';
import { isObject } from '../../../core/json';
import { oneLine } from '../../../core/text';
import { parseEndpoint } from '../connection/endpoint';
import type { Address } from '../connection/port';

/** One server as it was written, with its variables still in place. */
export interface Definition {
  address: Address;
  envFile?: string;
}

const text = z.string().max(16_384);
const scalar = z.union([text, z.number(), z.boolean()], 'Expected a string').transform(String);
const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'Expected the name of a header');
const kind = z.enum(['stdio', 'http', 'sse', 'streamable-http', 'streamableHttp']).optional();

/** Unknown keys pass, since other agents read the same files. */
const written = z.object({
  type: kind,
  transport: kind,
  command: text.optional(),
  args: z.array(scalar).default([]),
  env: z.record(z.string(), scalar.nullable()).default({}),
  envFile: text.optional(),
  cwd: text.optional(),
  url: text.optional(),
  uri: text.optional(),
  headers: z.record(headerName, scalar).default({}),
  useSecretAuthToken: z.boolean().optional(),
  authHeaderName: headerName.default('Authorization'),
  authScheme: text.optional(),
  oauth: z
    .object({
      clientId: text.optional(),
      scope: text.optional(),
      grant: z.enum(['authorization_code', 'client_credentials']).optional(),
    })
    .optional(),
  enabled: z.boolean().optional(),
  disabled: z.boolean().optional(),
});

/** Throws an error for the user. */
export function parseDefinition(value: unknown): Definition {
  if (!isObject(value)) throw new Error('It must be an object, with a "url" or a "command".');
  const { data, error } = written.safeParse(value);
  if (error) {
    const { path, message } = error.issues[0]!;
    throw new Error(`"${oneLine(path.join('.'), 80)}": ${message}.`);
  }
  const { command, args, cwd, envFile, headers, oauth, authHeaderName: name } = data;
  const url = data.url ?? data.uri;
  const stated = data.transport ?? data.type;
  if (!stated && command && url) throw new Error('It has both a "command" and a "url". Keep one.');
  if (stated ? stated === 'stdio' : command) {
    if (!command?.trim()) throw new Error('"command" is missing.');
    const env = Object.fromEntries(
      Object.entries(data.env).flatMap(([key, set]) => (set === null ? [] : [[key, set]])),
    );
    return { address: { transport: 'stdio', command, args, env, cwd }, envFile };
  }
  if (!url) throw new Error(stated ? '"url" is missing.' : 'It needs a "url" or a "command".');
  if (!url.includes('${')) parseEndpoint(url);
  const scheme = data.authScheme ?? (name.toLowerCase() === 'authorization' ? 'Bearer' : '');
  const secretHeader = data.useSecretAuthToken ? { name, scheme } : undefined;
  return { address: { transport: stated === 'sse' ? 'sse' : 'http', url, headers, secretHeader, oauth } };
}

export function isSwitchedOff(value: unknown): boolean {
  return isObject(value) && (value.enabled === false || value.disabled === true);
}

/** The address, or the command line. */
export function endpointOf(address: Address): string {
  if (address.transport !== 'stdio') return address.url;
  const quoted = (word: string) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word));
  return [address.command, ...address.args].map(quoted).join(' ');
}
