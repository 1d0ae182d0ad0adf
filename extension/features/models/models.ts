import type { Effort, ModelCatalog, ModelChoice, Selection } from '../../../shared/models';
import { describeFailure, Failure } from '../../core/failure';
import type { Model } from '../../core/model';
import { effortsFor } from '../../providers/efforts';
import type { Connection, ListedModel, ModelTerms } from '../../providers/provider';
import { discoveredProfile, listModels, parseDiscoveredId } from './discovery';
import type { ModelHost } from './host';
import { Keys, type KeyOwner } from './keys';
import { limitsOf } from './limits';
import { isNamed, readProfiles, storedTerms, type BrokenProfile, type Profile, type Profiles } from './profiles';
import { isSameServer, needsKey, serverAt, serverName, type Server } from './server';
import type { ServerTerms } from './server-terms';

/** What a server last said when it was asked for its models. */
interface Listing {
  server: Server;
  models?: ListedModel[];
  problem?: string;
}

/** The models that can be chosen: profiles from the settings, and what their servers list. */
export class Models {
  readonly keys: Keys;
  private listings: Listing[] = [];
  private tunnelled: Server[] = [];
  private terms?: Promise<ServerTerms>;

  constructor(private readonly host: ModelHost) {
    this.keys = new Keys(host);
  }

  /** The profile that a chat uses. Throws when there is none: no other is ever used in its place. */
  profileFor(selection: Selection): Profile {
    const profiles = readProfiles(this.host.settings());
    const id = selection.model ?? profiles.defaultId;
    const profile = this.find(profiles, id);
    if (!profile) {
      const detail = [...profiles.problems, 'Choose another model, or restore its profile in the settings.'].join('\n');
      throw new Failure(`The model "${labelOfMissing(id)}" is not set up.`, { detail, remedy: 'choose-model' });
    }
    if ('problem' in profile) {
      const options = { detail: profile.problem, remedy: 'open-settings' } as const;
      throw new Failure(`The profile "${profile.id}" has a mistake.`, options);
    }
    return { ...profile, told: storedTerms.safeParse(this.host.termsOf(keyOf(profile)).read()).data };
  }

  async resolve(selection: Selection, signal: AbortSignal): Promise<Model> {
    const profile = this.profileFor(selection);
    const { id, label, source, server, settings } = profile;
    const connection = { ...server, key: await this.keyFor(server, signal) };
    const identity = { provider: server.provider, endpoint: server.endpoint, model: settings.model };
    const quirks = this.host.quirksOf(keyOf(profile));
    const stream = (await this.host.providers[server.provider]()).connect(connection, settings, quirks);
    // Anthropic refuses an effort for a model that has none. Elsewhere a name says too little, so the server decides.
    const takesNone = server.provider === 'anthropic' && source !== 'discovered' && effortsOf(profile).length === 0;
    const effort = takesNone ? 'auto' : (selection.effort ?? profile.effort);
    const told = await this.termsOf(profile, connection, signal);
    return {
      id,
      label,
      identity,
      effort,
      limits: limitsOf({ ...profile, told }),
      prices: profile.prices ?? told?.prices,
      stream,
    };
  }

  /** The stored key, asked for when the server needs one and none is stored. */
  async keyFor(server: Server, signal?: AbortSignal): Promise<string | undefined> {
    const key = (await this.keys.current(server)) ?? (needsKey(server) ? await this.keys.ask(server, signal) : '');
    if (key === undefined) throw new Failure(`${serverName(server)} needs an API key.`, { remedy: 'connect' });
    return key || undefined;
  }

  /** Replaces the servers that are reached through a tunnel. Their models come and go with them. */
  setTunnelled(servers: Server[]): void {
    this.tunnelled = servers;
  }

  /** Every server that a profile names or a tunnel reaches, once. */
  servers(): Server[] {
    const { usable } = readProfiles(this.host.settings());
    const servers = [...usable.map(({ server }) => server), ...this.tunnelled, serverAt('vscode-lm')];
    return servers.filter((server, index) => servers.findIndex((other) => isSameServer(other, server)) === index);
  }

  /** Asks each server for its models. One that waits for a key is not contacted. */
  async discover(): Promise<void> {
    this.listings = await Promise.all(
      this.servers().map(async (server): Promise<Listing> => {
        try {
          const key = await this.keys.current(server);
          if (key === undefined && needsKey(server)) return { server };
          return { server, models: await listModels(this.host.providers, { ...server, key: key || undefined }) };
        } catch (error) {
          return { server, problem: describeFailure(error) };
        }
      }),
    );
  }

  async catalog(selected?: string): Promise<ModelCatalog> {
    const profiles = readProfiles(this.host.settings());
    const owners = await this.keys.owners();
    const listings = this.servers().map((server) => ({ ...this.listingOf(server), server }));
    const discovered = listings.flatMap(({ server, models = [] }) =>
      models
        .filter(({ model }) => !profiles.usable.some((own) => isSameServer(own.server, server) && isNamed(own, model)))
        .map((model) => discoveredProfile(server, model)),
    );

    const entries = new Map([...profiles.all, ...discovered].map((entry) => [entry.id, entry]));
    const wanted = selected ?? profiles.defaultId;
    if (!entries.has(wanted)) entries.set(wanted, this.find(profiles, wanted) ?? missingProfile(wanted));

    return {
      choices: [...entries.values()].map((entry) => this.choiceFor(entry, owners)),
      defaultModel: profiles.defaultId,
      problems: [
        ...profiles.problems.map((message) => ({ server: 'Settings', message })),
        ...listings.flatMap(({ server, problem }) =>
          problem ? [{ server: serverName(server), message: problem }] : [],
        ),
      ],
      firstRun: owners.length === 0 && profiles.all.every(({ source }) => source === 'built-in') && !selected,
    };
  }

  /** Asks the server only for what the profile leaves out. If it does not answer, its last answer stands. */
  private async termsOf(
    profile: Profile,
    connection: Connection,
    signal: AbortSignal,
  ): Promise<ModelTerms | undefined> {
    if (profile.settings.contextWindowTokens && profile.prices) return undefined;
    this.terms ??= import('./server-terms').then(({ ServerTerms }) => new ServerTerms(this.host.providers));
    const told = await (await this.terms).of(profile, connection, signal);
    if (told && JSON.stringify(told) !== JSON.stringify(profile.told ?? {}))
      this.host.termsOf(keyOf(profile)).write(told);
    return told ?? profile.told;
  }

  private find(profiles: Profiles, id: string): Profile | BrokenProfile | undefined {
    const own = profiles.all.find((profile) => profile.id === id);
    const named = own ? undefined : parseDiscoveredId(id);
    // A discovered model lasts only as long as a profile names its server.
    const server = named && this.servers().find((candidate) => isSameServer(named, candidate));
    if (!named || !server) return own;
    const listed = this.listingOf(server)?.models?.find(({ model }) => model === named.model);
    return discoveredProfile(server, listed ?? { model: named.model });
  }

  private listingOf(server: Server): Listing | undefined {
    return this.listings.find((listing) => isSameServer(listing.server, server));
  }

  private choiceFor(entry: Profile | BrokenProfile, owners: KeyOwner[]): ModelChoice {
    const { id, label, source } = entry;
    if ('problem' in entry) {
      const { problem } = entry;
      return { id, label, source, problem, server: 'Unavailable', efforts: [], defaultEffort: 'auto', needsKey: false };
    }
    const { server, effort } = entry;
    const efforts = effortsOf(entry);
    const isListed = this.listingOf(server)?.models?.some(({ model }) => isNamed(entry, model)) ?? true;
    return {
      id,
      label,
      source,
      server: serverName(server),
      efforts: efforts.length === 0 || efforts.includes(effort) ? efforts : [...efforts, effort],
      defaultEffort: effort,
      needsKey: needsKey(server) && !owners.some((owner) => isSameServer(owner, server)),
      problem: isListed ? undefined : `${serverName(server)} does not list this model.`,
    };
  }
}

function keyOf({ server, settings }: Profile): string {
  return JSON.stringify([server.provider, server.endpoint, settings.model]);
}

function effortsOf({ efforts, server, settings }: Profile): Effort[] {
  return efforts ?? effortsFor(server.provider, settings.model);
}

function labelOfMissing(id: string): string {
  return parseDiscoveredId(id)?.model ?? id;
}

function missingProfile(id: string): BrokenProfile {
  return { id, label: labelOfMissing(id), source: 'profile', problem: 'No profile sets up this model.' };
}
