import type { Selection } from '../../../shared/models';
import { unlessAborted } from '../../core/abort';
import { Failure } from '../../core/failure';
import { isObject } from '../../core/json';
import type { Model, StreamReply } from '../../core/model';
import type { ChosenModel, ModelSetup } from '../../core/model-setup';
import { AUTO_MODEL, type Connection, type ModelTerms } from '../../providers/provider';
import type { Quirks } from '../../providers/quirks';
import { keyOf } from './discovery';
import type { ModelHost } from './host';
import { limitsOf, reserveOf, windowOf } from './limits';
import type { Models } from './models';
import type { Profile } from './profiles';
import { effortOf, outputCapOf } from './request-terms';
import { isSameServer, needsKey, notConnected, serverName } from './server';
import { ServerTerms } from './server-terms';

/** Makes a chat's selection ready to be asked, and says what that comes to. */
export class Resolver {
  private readonly terms: ServerTerms;

  constructor(
    private readonly host: ModelHost,
    private readonly models: Models,
  ) {
    this.terms = new ServerTerms(host.providers);
  }

  async resolve(selection: Selection, signal: AbortSignal): Promise<Model> {
    const profile = await this.currentProfile(selection, signal);
    const { server, settings } = profile;
    this.assertEffortHolds(profile, selection);
    const connection = { ...server, key: await this.models.keyFor(server, signal) };
    const told = await this.termsOf(profile, connection, signal);
    const { id, label, effort, limits, outputCap } = this.setupOf({ ...profile, told }, selection);
    const quirks = this.host.quirksOf(keyOf(profile));
    const provider = await this.host.providers[server.provider]();
    const connect = (to: Connection) => provider.connect(to, { ...settings, maxOutputTokens: outputCap.value }, quirks);
    const stream = server.tunnel ? this.throughTunnel(connection, connect) : connect(connection);
    return {
      id,
      label,
      identity: { provider: server.provider, endpoint: server.endpoint, model: settings.model },
      effort: effort.value,
      limits,
      prices: profile.prices ?? told?.prices,
      stream: effort.source === 'preset' ? this.holdingEffort(stream, profile, selection) : stream,
    };
  }

  /** What `resolve` would use. A server whose key is not at hand is not asked, and its last answer stands. */
  async explain(selection: Selection, signal: AbortSignal): Promise<ModelSetup> {
    const profile = await this.currentProfile(selection, signal);
    const { server } = profile;
    const key = await this.models.keys.current(server).catch(() => undefined);
    const canAsk = key !== undefined || !needsKey(server);
    const told = canAsk ? await this.termsOf(profile, { ...server, key: key || undefined }, signal) : profile.told;
    return this.setupOf({ ...profile, told }, selection);
  }

  chosen(profile: Profile, selection: Selection): ChosenModel {
    return { id: profile.id, label: profile.label, effort: effortOf(profile, selection, this.quirksOf(profile)) };
  }

  private setupOf(profile: Profile, selection: Selection): ModelSetup {
    return {
      ...this.chosen(profile, selection),
      description: `${profile.settings.model} on ${serverName(profile.server)}`,
      limits: limitsOf(profile),
      window: windowOf(profile),
      reserve: reserveOf(profile),
      outputCap: outputCapOf(profile, this.quirksOf(profile)),
      hasPrices: Boolean(profile.prices ?? profile.told?.prices),
    };
  }

  private quirksOf(profile: Profile): Quirks {
    const stored = this.host.quirksOf(keyOf(profile)).read();
    return isObject(stored) ? stored : {};
  }

  private assertEffortHolds(profile: Profile, selection: Selection): void {
    const { problem } = this.chosen(profile, selection).effort;
    if (!problem) return;
    const detail = 'Restore a model that takes it. Or choose another effort, such as Auto, and save the preset again.';
    throw new Failure(problem, { detail });
  }

  /** An adapter drops an effort that the server refuses, and asks again. Under a preset, that reply is not taken. */
  private holdingEffort(stream: StreamReply, profile: Profile, selection: Selection): StreamReply {
    const assertHolds = () => this.assertEffortHolds(profile, selection);
    return async function* (request, signal, onReceipt) {
      for await (const event of stream(request, signal, onReceipt)) {
        if (event.type === 'warning') assertHolds();
        yield event;
      }
    };
  }

  /** Auto chooses anew for each turn, among what its server holds then. */
  private async currentProfile(selection: Selection, signal: AbortSignal): Promise<Profile> {
    const { models } = this;
    const before = models.profileFor(selection);
    if (!before.isAuto) return before;
    await unlessAborted(models.listings.refresh(before.server), signal);
    const profile = models.profileFor(selection);
    if (profile.label !== before.label) models.onChange();
    if (profile.settings.model !== AUTO_MODEL) return profile;
    throw new Failure(`${serverName(profile.server)} has no model that Auto can choose.`, {
      detail: 'Auto never chooses an embedding model or a cloud model. Send /models to pull one.',
      remedy: 'choose-model',
    });
  }

  /** A turn may outlast a tunnel, whose port any program can then take. So each request looks up the one that is open. */
  private throughTunnel(first: Connection, connect: (to: Connection) => StreamReply): StreamReply {
    const openTunnel = () => {
      const tunnel = this.models.servers().find((server) => isSameServer(server, first))?.tunnel;
      if (!tunnel) throw notConnected(first);
      return tunnel;
    };
    let last: { address: string; stream: StreamReply } | undefined;
    return async function* (request, signal, onReceipt) {
      const tunnel = openTunnel();
      if (last?.address !== tunnel.address) last = { address: tunnel.address, stream: connect({ ...first, tunnel }) };
      try {
        yield* last.stream(request, signal, onReceipt);
      } catch (error) {
        // A tunnel that has gone is the cause, whatever the request made of it.
        if (!signal.aborted) openTunnel();
        throw error;
      }
    };
  }

  /** Asks the server only for what the profile leaves out. If it does not answer, its last answer stands. */
  private async termsOf(
    profile: Profile,
    connection: Connection,
    signal: AbortSignal,
  ): Promise<ModelTerms | undefined> {
    if (profile.settings.contextWindowTokens && profile.prices) return undefined;
    const told = await this.terms.of(profile, connection, signal);
    if (told && JSON.stringify(told) !== JSON.stringify(profile.told ?? {}))
      this.host.termsOf(keyOf(profile)).write(told);
    return told ?? profile.told;
  }
}
