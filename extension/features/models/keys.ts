import * as z from 'zod';
import { providerKind } from '../../../shared/models';
import { parseJson } from '../../core/json';
import { credential, type Credential, type Credentials } from '../../providers/credential';
import { isLoopback } from '../../providers/endpoint';
import type { ModelHost } from './host';
import { serverName, type Server } from './server';

export type KeyOwner = Pick<Server, 'provider' | 'endpoint'>;

const FORMAT = 'key-v1';
const secretName = z.tuple([z.literal(FORMAT), providerKind, z.string()]);

/** Whitespace, and the invisible characters that come along when a key is copied from a page. */
const PADDING = /^[\s\u200B-\u200D\u2060]+|[\s\u200B-\u200D\u2060]+$/g;

/** Why a text cannot go in a header. The reason never shows the key. */
export function keyProblem(text: string): string | undefined {
  const stray = /[^!-~]/u.exec(text.replace(PADDING, ''));
  if (!stray) return undefined;
  const code = stray[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return `Character ${stray.index + 1} (U+${code}) cannot be part of a key: it may be a space, a curly quote or an invisible character. Copy the key again.`;
}

/** API keys, each bound to one provider and one exact endpoint. */
export class Keys implements Credentials {
  constructor(private readonly host: Pick<ModelHost, 'secrets' | 'askKey'>) {}

  /** An empty key records that the server needs none. Undefined when nothing is stored. */
  async get(owner: KeyOwner): Promise<string | undefined> {
    return (await this.read(owner))?.key;
  }

  /** Like `get`, for a request: a sign-in that is about to end is renewed. Throws a `Failure` when it has ended. */
  async current(server: Server): Promise<string | undefined> {
    const stored = await this.read(server);
    if (!stored?.grant?.renewAt || Date.now() < stored.grant.renewAt) return stored?.key;
    return (await import('./renewal')).renewedKey(this, server, stored);
  }

  async read(owner: KeyOwner): Promise<Credential | undefined> {
    return credential.safeParse(parseJson(await this.host.secrets.get(nameOf(owner)))).data;
  }

  async store(owner: KeyOwner, value: Credential): Promise<void> {
    await this.host.secrets.store(nameOf(owner), JSON.stringify(value));
  }

  async owners(): Promise<KeyOwner[]> {
    return (await this.host.secrets.keys()).flatMap((name) => {
      const parts = secretName.safeParse(parseJson(name)).data;
      return parts ? [{ provider: parts[1], endpoint: parts[2] }] : [];
    });
  }

  /** Asks the user and stores the answer. Undefined when the prompt is dismissed. */
  async ask(owner: KeyOwner, signal?: AbortSignal): Promise<string | undefined> {
    const title = `API key for ${serverName(owner)}`;
    const text = await this.host.askKey({ title, prompt: promptFor(owner), validate: keyProblem, signal });
    if (text === undefined) return undefined;
    const problem = keyProblem(text);
    if (problem) throw new Error(problem);
    const key = text.replace(PADDING, '');
    // An empty answer must not wipe a working key: that is what Remove Credentials is for.
    if (key === '' && (await this.get(owner))) return undefined;
    await this.store(owner, { key });
    return key;
  }

  async remove(owner: KeyOwner): Promise<void> {
    await this.host.secrets.delete(nameOf(owner));
  }
}

function nameOf({ provider, endpoint }: KeyOwner): string {
  return JSON.stringify([FORMAT, provider, endpoint]);
}

function promptFor({ endpoint }: KeyOwner): string {
  const unencrypted = endpoint.startsWith('http:') && !isLoopback(endpoint) ? ', without encryption' : '';
  return `It is kept in VS Code’s secret storage and sent only to ${endpoint}${unencrypted}. Leave it empty if the server needs none.`;
}
