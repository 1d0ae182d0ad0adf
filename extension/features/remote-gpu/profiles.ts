import * as z from 'zod';
import type { HostProfile } from '../../../shared/contract/remote';
import { isObject } from '../../core/json';

const NOT_A_LIST = 'The setting outrigger.remoteHosts must be a list.';

const line = (what: string) =>
  z
    .string(`The ${what} is missing.`)
    .trim()
    .min(1, `The ${what} is missing.`)
    .regex(/^\P{Cc}{0,255}$/u, `The ${what} must be one short line.`);

const port = (what: string, usual: number) => {
  const rule = `The ${what} must be a whole number from 1 to 65535.`;
  return z.int(rule).min(1, rule).max(65_535, rule).default(usual);
};

const isAddress = (host: string) => /^\w[\w.-]*$/.test(host) || z.ipv6().safeParse(host).success;
const isFullPath = (path: string) => /^(~?[\\/]|[a-z]:[\\/])/i.test(path);

const entrySchema = z
  .object(
    {
      host: line('host')
        .transform((host) => host.toLowerCase().replace(/^\[(.*)]$/, '$1'))
        .refine(isAddress, 'The host must be a name or an IP address alone, with no user, port or scheme.'),
      port: port('SSH port', 22),
      username: line('user'),
      auth: z.enum(['agent', 'key', 'password'], 'The sign-in must be "agent", "key" or "password".').default('agent'),
      keyFile: z.string('The key file must be a path.').trim().optional(),
      ollamaPort: port('Ollama port', 11_434),
      // Last, because the form names a host after its address: an empty form should ask for that.
      id: line('name'),
    },
    'It must be an object with an id, a host and a username.',
  )
  .refine(
    ({ auth, keyFile = '' }) => auth !== 'key' || isFullPath(keyFile),
    'The key file must be a full path, such as ~/.ssh/id_ed25519.',
  );

/** Throws the first mistake. */
export function parseProfile(entry: unknown): HostProfile {
  const { data, error } = entrySchema.safeParse(entry);
  if (!data) throw new Error(error.issues[0]?.message);
  const { id, keyFile, ...rest } = data;
  return { id, ...rest, ...(rest.auth === 'key' && { keyFile }) };
}

export function readProfiles(setting: unknown = []): { profiles: HostProfile[]; problems: string[] } {
  if (!Array.isArray(setting)) return { profiles: [], problems: [NOT_A_LIST] };
  const profiles: HostProfile[] = [];
  const problems: string[] = [];
  for (const [index, entry] of setting.entries()) {
    const id = idOf(entry);
    const isRepeated = profiles.some((profile) => profile.id === id);
    const mistake = isRepeated
      ? 'An earlier host has this name.'
      : entrySchema.safeParse(entry).error?.issues[0]?.message;
    if (mistake) problems.push(`${id ? `"${id}"` : `Entry ${index + 1}`} in outrigger.remoteHosts: ${mistake}`);
    else profiles.push(parseProfile(entry));
  }
  return { profiles, problems };
}

/** The setting with `profile` in the place of the host `id`, or at the end. Every other entry stays as it was written. */
export function withProfile(setting: unknown, profile: HostProfile, id?: string): unknown[] {
  const entries = entriesOf(setting);
  if (profile.id !== id && entries.some((entry) => idOf(entry) === profile.id)) {
    throw new Error(`Another host is named "${profile.id}".`);
  }
  const place = placeOf(entries, id);
  return place < 0 ? [...entries, profile] : entries.with(place, profile);
}

export function withoutProfile(setting: unknown, id: string): unknown[] {
  const entries = entriesOf(setting);
  const place = placeOf(entries, id);
  return entries.filter((_, index) => index !== place);
}

/** `host:port` */
export function addressOf({ host, port }: HostProfile): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** `user@host:port` */
export function accountOf(profile: HostProfile): string {
  return `${profile.username}@${addressOf(profile)}`;
}

/** Chats remember their model by it, so it holds nothing that changes from one connection to the next. */
export function endpointOf(profile: HostProfile): string {
  return `ssh://${encodeURIComponent(profile.username)}@${addressOf(profile)}/${profile.ollamaPort}`;
}

function entriesOf(setting: unknown = []): unknown[] {
  if (!Array.isArray(setting)) throw new Error(`${NOT_A_LIST} Correct it first.`);
  return setting;
}

function placeOf(entries: unknown[], id: string | undefined): number {
  return entries.findIndex((entry) => entrySchema.safeParse(entry).success && idOf(entry) === id);
}

function idOf(entry: unknown): string | undefined {
  return isObject(entry) && typeof entry.id === 'string' ? entry.id.trim() : undefined;
}
