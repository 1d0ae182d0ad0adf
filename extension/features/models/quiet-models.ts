import { isEmbedded } from '../../../shared/models';
import { Failure } from '../../core/failure';
import { isObject } from '../../core/json';
import type { FillGap, QuietModel } from '../../core/model';
import { leastEffortFor } from '../../providers/efforts';
import { AUTO_MODEL, type Connection, type QuirkMemory } from '../../providers/provider';
import { inTime, keyOf } from './discovery';
import type { ModelHost } from './host';
import type { Models } from './models';
import type { Profile } from './profiles';
import { needsKey, serverName } from './server';

/** What a server said of its model is asked anew after this. */
const FRESH_MS = 600_000;
/** Reasoning counts towards a reply's limit, and some models cannot be told to leave it out. */
const REASONING_TOKENS = 1024;

/** `fillsWith` is another model of its server, which serves only to fill in the middle. */
type Chosen = Profile & { fillsWith?: string };

/** Models for work in the background, which never asks for a key, a consent or a download. */
export class QuietModels {
  private readonly connected = new Map<string, { at: number; model: QuietModel }>();

  constructor(
    private readonly host: ModelHost,
    private readonly models: Models,
  ) {}

  /** Without an id, the default profile. The settings and the key are read each time. Throws a `Failure`. */
  async resolve(id: string | undefined, maxTokens: number): Promise<QuietModel> {
    const profile = await this.profileFor(id);
    const connection = await this.connectionFor(profile);
    for (const [name, { at }] of this.connected) if (Date.now() - at > FRESH_MS) this.connected.delete(name);

    const name = JSON.stringify([connection, profile.settings, profile.label, profile.fillsWith, maxTokens]);
    const known = this.connected.get(name);
    if (known) return known.model;
    const model = await this.connect(profile, connection, maxTokens);
    this.connected.set(name, { at: Date.now(), model });
    return model;
  }

  private async profileFor(id: string | undefined): Promise<Chosen> {
    const profile = this.models.profileFor({ model: id });
    if (!profile.isAuto) return profile;
    const { server, settings } = profile;
    const { listings } = this.models;
    const listedAuto = () => listings.of(server).models?.find(({ model }) => model === AUTO_MODEL);
    if (!listedAuto()) await listings.refresh(server);
    const { standsFor: model, fillsWith } = listedAuto() ?? {};
    if (!model) throw new Failure(`${serverName(server)} has no model that Auto can choose.`);
    return { ...profile, label: fillsWith ? 'Auto' : `Auto (${model})`, settings: { ...settings, model }, fillsWith };
  }

  private async connectionFor({ server, settings, label }: Profile): Promise<Connection> {
    if (isEmbedded(server.provider)) {
      throw new Failure(`${label} runs in the chat’s page, so it cannot suggest.`, {
        detail: 'Choose a model on a server.',
      });
    }
    if (server.provider === 'vscode-lm' && !(await this.host.hasConsent?.(settings.model))) {
      throw new Failure(`Outrigger has no permission to use ${label}.`, { detail: 'Use it in the chat once.' });
    }
    const key = await this.models.keys.current(server);
    if (key === undefined && needsKey(server)) {
      throw new Failure(`${serverName(server)} needs an API key.`, { detail: 'Store one with /connect in the chat.' });
    }
    return { ...server, key: key || undefined };
  }

  private async connect(profile: Chosen, connection: Connection, maxTokens: number): Promise<QuietModel> {
    const provider = await this.host.providers[connection.provider]();
    const settings = { ...profile.settings, maxOutputTokens: maxTokens };
    const effort = leastEffortFor(connection.provider, settings.model);
    const mustReason = (effort === 'low' && connection.provider !== 'anthropic') || /gpt-oss/i.test(settings.model);
    const maxOutputTokens = maxTokens + (mustReason ? REASONING_TOKENS : 0);
    const stream = provider.connect(connection, { ...settings, maxOutputTokens }, this.quirksOf(profile));
    const filling = { ...settings, model: profile.fillsWith ?? settings.model };
    let found: { fill?: FillGap } | undefined;
    return {
      label: profile.label,
      stream: (system, text, signal) =>
        stream({ system, messages: [{ role: 'user', text }], tools: [], effort }, signal),
      async *fill(gap, signal) {
        found ??= {
          fill: await inTime(connection, async (timeout) =>
            provider.findFill?.(connection, filling, AbortSignal.any([signal, timeout])),
          ),
        };
        if (found.fill) yield* found.fill(gap, signal);
      },
    };
  }

  /** It starts from what the chat has learned, and teaches the chat nothing: these requests are of another kind. */
  private quirksOf(profile: Profile): QuirkMemory {
    const learned = this.host.quirksOf(keyOf(profile)).read();
    let quirks: unknown = { ...(isObject(learned) && learned), 'no-thinking': true, 'no-cache-marks': true };
    return { read: () => quirks, write: (value) => void (quirks = value) };
  }
}
