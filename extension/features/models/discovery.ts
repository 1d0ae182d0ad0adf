import * as z from 'zod';
import { providerKind, type LocalServer } from '../../../shared/models';
import { unlessAborted } from '../../core/abort';
import { describeFailure, Failure } from '../../core/failure';
import { parseJson } from '../../core/json';
import { isLoopback } from '../../providers/endpoint';
import { OriginRefused } from '../../providers/origin-refused';
import type { Connection, ListedModel, Providers } from '../../providers/provider';
import type { Profile } from './profiles';
import { serverAt, serverName, type Server } from './server';

const LIST_TIMEOUT_MS = 10_000;
const PROBE_TIMEOUT_MS = 2000;

/** Servers list these beside their chat models, and they cannot chat. */
const NOT_FOR_CHAT = /embed|whisper|dall-e|gpt-image|moderation|transcribe|realtime|rerank|\btts\b/i;

const discoveredId = z.tuple([providerKind, z.string(), z.string()]);
const localServer = z.object({ label: z.string(), provider: providerKind, baseUrl: z.string() });

export async function listModels(
  providers: Providers,
  connection: Connection,
  timeout?: number,
): Promise<ListedModel[]> {
  const provider = await providers[connection.provider]();
  const models = await inTime(connection, (signal) => provider.listModels(connection, signal), timeout);
  return models.filter(({ model }) => !NOT_FOR_CHAT.test(model));
}

/** For a question that a server answers at once, if it is there. */
export async function inTime<Answer>(
  connection: Connection,
  ask: (signal: AbortSignal) => Promise<Answer>,
  timeout: number = LIST_TIMEOUT_MS,
): Promise<Answer> {
  const signal = AbortSignal.timeout(timeout);
  try {
    return await unlessAborted(ask(signal), signal);
  } catch (error) {
    throw signal.aborted
      ? new Failure(`${serverName(connection)} did not answer in ${timeout / 1000} seconds.`)
      : error;
  }
}

/** Its id holds its server, so the same name on two servers is two models. */
export function discoveredProfile(server: Server, { model, label = model, efforts }: ListedModel): Profile {
  const id = keyOf({ server, settings: { model } });
  return { id, label, source: 'discovered', server, settings: { model }, effort: 'auto', efforts };
}

export function parseDiscoveredId(id: string): (Omit<Server, 'headers'> & { model: string }) | undefined {
  const parts = discoveredId.safeParse(parseJson(id)).data;
  return parts && { provider: parts[0], endpoint: parts[1], model: parts[2] };
}

/** The entries of `outrigger.localServers` that are well formed and on loopback. */
export function localServersIn(setting: unknown): (z.infer<typeof localServer> & { server: Server })[] {
  return (Array.isArray(setting) ? setting : []).flatMap((written) => {
    try {
      const entry = localServer.parse(written);
      const server = serverAt(entry.provider, entry.baseUrl);
      return isLoopback(server.endpoint) ? [{ ...entry, server }] : [];
    } catch {
      return [];
    }
  });
}

/** Those of the configured loopback servers that answer. Most machines run none, so silence is no error. */
export async function findLocalServers(providers: Providers, setting: unknown): Promise<LocalServer[]> {
  const probes = localServersIn(setting).map(async ({ server, ...entry }): Promise<LocalServer[]> => {
    try {
      const listed = await listModels(providers, server, PROBE_TIMEOUT_MS);
      return [{ ...entry, models: listed.filter(({ isCloud }) => !isCloud).map(({ model }) => model) }];
    } catch (error) {
      return error instanceof OriginRefused ? [{ ...entry, models: [], problem: describeFailure(error) }] : [];
    }
  });
  return (await Promise.all(probes)).flat();
}

/** What is remembered of a model is kept under this. */
export function keyOf({ server, settings }: Pick<Profile, 'server' | 'settings'>): string {
  return JSON.stringify([server.provider, server.endpoint, settings.model]);
}
