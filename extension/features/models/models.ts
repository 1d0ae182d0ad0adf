import { isEmbedded, type ModelCatalog, type Selection } from '../../../shared/models';
import { Failure } from '../../core/failure';
import type { Model } from '../../core/model';
import type { ChosenModel, ModelSetup } from '../../core/model-setup';
import { discoveredProfile, keyOf, parseDiscoveredId } from './discovery';
import type { ModelHost } from './host';
import { Keys } from './keys';
import { Listings, type CompleteProfile } from './listings';
import { readProfiles, storedTerms, type BrokenProfile, type Profile, type Profiles } from './profiles';
import type { Resolver } from './resolver';
import { isOverSsh, isSameServer, needsKey, notConnected, serverAt, serverName, type Server } from './server';

/** The models that can be chosen: profiles from the settings, and what their servers list. */
export class Models {
  readonly keys: Keys;
  readonly listings: Listings;
  private tunnelled: Server[] = [];
  private resolver?: Promise<Resolver>;

  /** `onChange` hears when the catalog has changed for another reason than a setting or a key. */
  constructor(
    private readonly host: ModelHost,
    readonly onChange: () => void = () => {},
  ) {
    this.keys = new Keys(host);
    this.listings = new Listings(host, this.keys);
  }

  /** The profile that a chat uses. Throws when there is none: no other is ever used in its place. */
  profileFor(selection: Selection): CompleteProfile {
    const settings = this.host.settings();
    const profiles = readProfiles(settings);
    const id = selection.model ?? profiles.defaultId;
    const found = this.find(profiles, id);
    if (!found) {
      const named = parseDiscoveredId(id);
      if (named && isOverSsh(named)) throw notConnected(named);
      const detail = [...profiles.problems, 'Choose another model, or restore its profile in the settings.'].join('\n');
      throw new Failure(`The model "${named?.model ?? id}" is not set up.`, { detail, remedy: 'choose-model' });
    }
    if ('problem' in found) {
      const options = { detail: found.problem, remedy: 'open-settings' } as const;
      throw new Failure(`The profile "${found.id}" has a mistake.`, options);
    }
    const profile = this.listings.complete(found);
    return {
      ...profile,
      settings: { ...(profile.server.provider === 'ollama' && settings.ollama), ...profile.settings },
      told: storedTerms.safeParse(this.host.termsOf(keyOf(profile)).read()).data,
    };
  }

  async resolve(selection: Selection, signal: AbortSignal): Promise<Model> {
    return (await this.loadResolver()).resolve(selection, signal);
  }

  /** What `resolve` would use, with the source of each part. It never asks for a key. */
  async explain(selection: Selection, signal: AbortSignal): Promise<ModelSetup> {
    return (await this.loadResolver()).explain(selection, signal);
  }

  /** Contacts no server. Throws as `profileFor` does. */
  async chosen(selection: Selection): Promise<ChosenModel> {
    return (await this.loadResolver()).chosen(this.profileFor(selection), selection);
  }

  /** The stored key, asked for when the server needs one and none is stored. */
  async keyFor(server: Server, signal?: AbortSignal): Promise<string | undefined> {
    const key = (await this.keys.current(server)) ?? (needsKey(server) ? await this.keys.ask(server, signal) : '');
    if (key === undefined) throw new Failure(`${serverName(server)} needs an API key.`, { remedy: 'connect' });
    return key || undefined;
  }

  /** Replaces the servers that are reached through a tunnel. Their models come and go with them. */
  setTunnelled(servers: Server[]): void {
    for (const old of this.tunnelled) {
      const now = servers.find((server) => isSameServer(old, server));
      if (now?.tunnel?.address !== old.tunnel?.address) this.listings.forget(old);
    }
    this.tunnelled = servers;
  }

  /** Every server that a profile names or a tunnel reaches, once. */
  servers(): Server[] {
    const { usable } = readProfiles(this.host.settings());
    const servers = [...usable.map(({ server }) => server), ...this.tunnelled, serverAt('vscode-lm')];
    return servers.filter(
      (server, index) =>
        !isEmbedded(server.provider) && servers.findIndex((other) => isSameServer(other, server)) === index,
    );
  }

  /** Asks each server for its models. One that waits for a key is not contacted. */
  async discover(): Promise<void> {
    await Promise.allSettled(this.servers().map((server) => this.listings.refresh(server)));
  }

  async catalog(selected?: string): Promise<ModelCatalog> {
    return (await import('./catalog')).catalogOf(this, this.host, selected);
  }

  /** A profile as it is written, or the one that a discovered model's id stands for. */
  find(profiles: Profiles, id: string): Profile | BrokenProfile | undefined {
    const own = profiles.all.find((profile) => profile.id === id);
    const named = own ? undefined : parseDiscoveredId(id);
    // A discovered model lasts only as long as a profile names its server, or a tunnel reaches it.
    const server = named && this.servers().find((candidate) => isSameServer(named, candidate));
    if (!named || !server) return own;
    const listed = this.listings.of(server).models?.find(({ model }) => model === named.model);
    return discoveredProfile(server, listed ?? { model: named.model });
  }

  private loadResolver(): Promise<Resolver> {
    return (this.resolver ??= import('./resolver').then(({ Resolver }) => new Resolver(this.host, this)));
  }
}
