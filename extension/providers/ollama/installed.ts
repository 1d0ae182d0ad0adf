import * as z from 'zod';
import type { InstalledModel } from '../../../shared/ollama';
import { ask } from '../http/exchange';
import { ServerFailure } from '../http/failures';
import type { Connection } from '../provider';
import { clientFor } from './client';
import { showModel, type ShownModel } from './model-facts';

const SHOWN_AT_ONCE = 4;
const SHOW_TIMEOUT_MS = 4000;

const text = z.string().optional().catch(undefined);
const tag = z.object({
  name: z.string(),
  digest: text,
  size: z.number().optional().catch(undefined),
  remote_host: text,
  details: z.object({ family: text, parameter_size: text, quantization_level: text }).optional().catch(undefined),
});
type Tag = z.infer<typeof tag>;

const listing = z.object({ models: z.array(tag).nullable() });

/** By server and digest. The server reads a model's file for each answer, and a digest's answer never changes. */
const shownBefore = new Map<string, ShownModel>();

export async function listTags(connection: Connection, signal: AbortSignal): Promise<Tag[]> {
  return (await ask({ connection }, signal, listing, (link) => clientFor(link).list())).models ?? [];
}

/** Every model with its details, by name. */
export async function listInstalled(connection: Connection, signal: AbortSignal): Promise<InstalledModel[]> {
  const waiting = await listTags(connection, signal);
  const models: InstalledModel[] = [];
  async function work(): Promise<void> {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      models.push(installedModel(next, await show(connection, next, signal)));
    }
  }
  await Promise.all(Array.from({ length: SHOWN_AT_ONCE }, work));
  return models.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

async function show(connection: Connection, { name, digest }: Tag, signal: AbortSignal): Promise<ShownModel> {
  const key = `${connection.endpoint} ${digest}`;
  const timeout = AbortSignal.timeout(SHOW_TIMEOUT_MS);
  try {
    const shown = shownBefore.get(key) ?? (await showModel(connection, name, AbortSignal.any([signal, timeout])));
    if (digest) shownBefore.set(key, shown);
    return shown;
  } catch (error) {
    // A damaged or stalled model stays listed, so that it can be deleted.
    if (error instanceof ServerFailure || timeout.aborted) return {};
    throw error;
  }
}

/** Ollama passes its chats on to a hosted service. */
export function isCloud({ name, remote_host }: Tag): boolean {
  return Boolean(remote_host) || /:(.*-)?cloud$/i.test(name);
}

function installedModel(listed: Tag, shown: ShownModel): InstalledModel {
  const { name, size, details } = listed;
  const { capabilities, trainedTokens } = shown;
  return {
    name,
    bytes: size,
    family: details?.family || undefined,
    parameters: details?.parameter_size || undefined,
    quantization: details?.quantization_level || undefined,
    window: trainedTokens,
    capabilities,
    isCloud: isCloud(listed),
    canChat: capabilities
      ? capabilities.includes('completion') && !capabilities.includes('embedding')
      : !/embed|bert/i.test(`${name} ${details?.family}`),
  };
}
