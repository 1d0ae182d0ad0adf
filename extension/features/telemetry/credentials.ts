import * as z from 'zod';
import { parseJson } from '../../core/json';
import type { SecretStore } from '../../core/stored-secrets';
import type { Destination } from './destination';

type HeaderValues = Record<string, string>;

const FORMAT = 'telemetry-v1';
const secretName = z.tuple([z.literal(FORMAT), z.enum(['custom', 'langsmith']), z.string()]);
const headerValues = z.record(z.string(), z.string());
const stored = z.object({ headers: headerValues });

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** The export sets these itself, or a browser drops them. */
const RESERVED = /^(content-(type|length|encoding)|host|connection|transfer-encoding|cookie|origin|proxy-.*|sec-.*)$/i;

export type Owner = Pick<Destination, 'kind' | 'origin'>;

/** By kind and origin, so a changed endpoint does not take its credentials along. */
export function secretNameOf({ kind, origin }: Owner): string {
  return JSON.stringify([FORMAT, kind, origin]);
}

export async function storedOwners(secrets: SecretStore): Promise<Owner[]> {
  return (await secrets.keys()).flatMap((name) => {
    const parts = secretName.safeParse(parseJson(name)).data;
    return parts ? [{ kind: parts[1], origin: parts[2] }] : [];
  });
}

export async function storedHeaders(secrets: SecretStore, owner: Owner): Promise<HeaderValues | undefined> {
  return stored.safeParse(parseJson(await secrets.get(secretNameOf(owner)))).data?.headers;
}

/** What to store for a typed LangSmith key, or for typed headers. No error quotes the text. */
export function secretFor({ kind }: Owner, typed: string): string {
  const text = typed.replace(/\p{Cf}/gu, '').trim();
  if (kind === 'langsmith' && !/^[!-~]+$/.test(text)) {
    throw new Error('A key holds no spaces, and only ASCII characters. Copy it again.');
  }
  const entries = kind === 'langsmith' ? [['x-api-key', text] as const] : parseHeaders(text);
  if (entries.length === 0) throw new Error('Enter at least one header.');
  for (const [index, [name, value]] of entries.entries()) {
    if (!HEADER_NAME.test(name)) throw new Error(`The name of header ${index + 1} is not valid. Write name=value.`);
    if (RESERVED.test(name)) throw new Error(`Header ${index + 1} is one that the request sets itself.`);
    if (!/^[ -~]+$/.test(value)) throw new Error(`The value of header ${index + 1} is empty, or is not plain ASCII.`);
  }
  return JSON.stringify({ headers: Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), value])) });
}

/** A JSON object, or the form of `OTEL_EXPORTER_OTLP_HEADERS`, whose values may be percent-encoded. */
function parseHeaders(text: string): (readonly [string, string])[] {
  if (text.startsWith('{')) {
    const parsed = headerValues.safeParse(parseJson(text)).data;
    if (!parsed) throw new Error('This is not a JSON object whose values are all strings.');
    return Object.entries(parsed).map(([name, value]) => [name, value.trim()]);
  }
  const pairs = text.split(',').filter((pair) => pair.trim());
  return pairs.map((pair) => {
    const [, name = '', value = ''] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    return [name.trim(), value.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))).trim()];
  });
}
