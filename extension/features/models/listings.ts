import * as z from 'zod';
import { effort } from '../../../shared/models';
import { describeFailure } from '../../core/failure';
import { AUTO_MODEL, type ListedModel, type QuirkMemory } from '../../providers/provider';
import { inTime, listModels } from './discovery';
import type { ModelHost } from './host';
import type { Keys } from './keys';
import { isNamed, type Profile } from './profiles';
import { needsKey, type Server } from './server';

/** What a server last said when it was asked for its models. */
interface Listing {
  models?: ListedModel[];
  problem?: string;
}

/** With `isAuto`, its model is the one that Auto last chose, if any. */
export type CompleteProfile = Profile & { isAuto?: boolean };

const described = z
  .array(z.object({ model: z.string(), efforts: z.array(effort).optional(), standsFor: z.string().optional() }))
  .catch([]);

export class Listings {
  private readonly latest = new Map<string, Listing>();

  constructor(
    private readonly host: ModelHost,
    private readonly keys: Keys,
  ) {}

  of(server: Server): Listing {
    return this.latest.get(nameOf(server)) ?? {};
  }

  forget(server: Server): void {
    this.latest.delete(nameOf(server));
  }

  /** Notes the server's answer, or else its problem, which it also throws. */
  async refresh(server: Server): Promise<void> {
    const listing = this.of(server);
    // An answer that comes after `forget` lands in an entry that is no longer kept.
    this.latest.set(nameOf(server), listing);
    try {
      Object.assign(listing, { models: await this.ask(server), problem: undefined });
    } catch (error) {
      Object.assign(listing, { models: undefined, problem: describeFailure(error) });
      throw error;
    }
  }

  /** Adds what Ollama last said of the model, even before a reload: its efforts, and which one Auto stands for. */
  complete(profile: Profile): CompleteProfile {
    const { server, settings, label } = profile;
    if (server.provider !== 'ollama') return profile;
    const known = described.parse(this.memoryOf(server).read());
    const { efforts, standsFor } = known.find(({ model }) => isNamed(profile, model)) ?? {};
    const name = label === AUTO_MODEL ? 'Auto' : label;
    return {
      ...profile,
      efforts,
      isAuto: settings.model === AUTO_MODEL,
      label: standsFor ? `${name} (${standsFor})` : name,
      settings: { ...settings, model: standsFor ?? settings.model },
    };
  }

  private async ask(server: Server): Promise<ListedModel[] | undefined> {
    const key = await this.keys.current(server);
    if (key === undefined && needsKey(server)) return undefined;
    const connection = { ...server, key: key || undefined };
    const { describeModels } = await this.host.providers[server.provider]();
    if (!describeModels) return listModels(this.host.providers, connection);
    const models = await inTime(connection, (signal) => describeModels(connection, signal));
    const memory = this.memoryOf(server);
    if (JSON.stringify(memory.read()) !== JSON.stringify(models)) memory.write(models);
    return models;
  }

  private memoryOf(server: Server): QuirkMemory {
    return this.host.termsOf(nameOf(server));
  }
}

function nameOf({ provider, endpoint }: Server): string {
  return JSON.stringify([provider, endpoint]);
}
