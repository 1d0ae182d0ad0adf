import type { Selection } from '../../../shared/models';
import { unlessAborted } from '../../core/abort';
import { Failure } from '../../core/failure';
import type { Model, StreamReply } from '../../core/model';
import { effortsFor } from '../../providers/efforts';
import { AUTO_MODEL, type Connection, type ModelTerms } from '../../providers/provider';
import { keyOf } from './discovery';
import type { ModelHost } from './host';
import { limitsOf } from './limits';
import type { Models } from './models';
import type { Profile } from './profiles';
import { isSameServer, notConnected, serverName } from './server';
import { ServerTerms } from './server-terms';

/** Makes a chat's selection ready to be asked. */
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
    const { id, label, source, server, settings } = profile;
    const connection = { ...server, key: await this.models.keyFor(server, signal) };
    const identity = { provider: server.provider, endpoint: server.endpoint, model: settings.model };
    const quirks = this.host.quirksOf(keyOf(profile));
    const provider = await this.host.providers[server.provider]();
    const connect = (to: Connection) => provider.connect(to, settings, quirks);
    const stream = server.tunnel ? this.throughTunnel(connection, connect) : connect(connection);
    // Anthropic refuses an effort for a model that has none. Elsewhere a name says too little, so the server decides.
    const takesNone =
      server.provider === 'anthropic' &&
      source !== 'discovered' &&
      effortsFor('anthropic', settings.model).length === 0;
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
