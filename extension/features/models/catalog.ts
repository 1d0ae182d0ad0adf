import type { ModelCatalog, ModelChoice } from '../../../shared/models';
import { describeFailure } from '../../core/failure';
import { effortsFor } from '../../providers/efforts';
import { AUTO_MODEL } from '../../providers/provider';
import { DEFAULT_PROFILE } from './built-in';
import { discoveredProfile, parseDiscoveredId } from './discovery';
import type { ModelHost } from './host';
import type { KeyOwner } from './keys';
import type { Listings } from './listings';
import type { Models } from './models';
import { isNamed, readProfiles, type BrokenProfile, type Profile } from './profiles';
import { isOverSsh, isSameServer, needsKey, notConnected, serverName } from './server';

/** What the picker shows. It contacts no server, and lists `selected` even when that no longer exists. */
export async function catalogOf(models: Models, host: ModelHost, selected?: string): Promise<ModelCatalog> {
  const owners = await models.keys.owners();
  const profiles = readProfiles(host.settings());
  const listings = models.servers().map((server) => ({ ...models.listings.of(server), server }));
  const discovered = listings.flatMap(({ server, models: listed = [] }) =>
    listed
      .filter(({ model }) => !profiles.usable.some((own) => isSameServer(own.server, server) && isNamed(own, model)))
      .map((model) => discoveredProfile(server, model)),
  );

  const entries = new Map([...profiles.all, ...discovered].map((entry) => [entry.id, entry]));
  const wanted = selected ?? profiles.defaultId;
  if (!entries.has(wanted)) entries.set(wanted, models.find(profiles, wanted) ?? missingProfile(wanted));

  const hasChosen = selected !== undefined || wanted !== DEFAULT_PROFILE;
  return {
    choices: [...entries.values()].map((entry) => choiceFor(entry, owners, models.listings)),
    defaultModel: profiles.defaultId,
    problems: [
      ...profiles.problems.map((message) => ({ server: 'Settings', message })),
      ...listings.flatMap(({ server, problem }) => (problem ? [{ server: serverName(server), message: problem }] : [])),
    ],
    firstRun: owners.length === 0 && profiles.all.every(({ source }) => source === 'built-in') && !hasChosen,
  };
}

function choiceFor(entry: Profile | BrokenProfile, owners: KeyOwner[], listings: Listings): ModelChoice {
  const { id, source } = entry;
  if ('problem' in entry) {
    const { label, problem } = entry;
    return { id, label, source, problem, server: 'Unavailable', efforts: [], defaultEffort: 'auto', needsKey: false };
  }
  const { server, effort, settings } = entry;
  const { label, efforts = effortsFor(server.provider, settings.model) } = listings.complete(entry);
  const { models } = listings.of(server);
  const listed = models?.find(({ model }) => isNamed(entry, model));
  const lack = settings.model === AUTO_MODEL ? 'has no model that Auto can choose' : 'does not list this model';
  const prices = entry.prices ?? listed?.prices;
  return {
    id,
    label,
    source,
    server: [serverName(server), server.tunnel?.hardware].filter(Boolean).join(' · '),
    efforts: efforts.length === 0 || efforts.includes(effort) ? efforts : [...efforts, effort],
    defaultEffort: effort,
    needsKey: needsKey(server) && !owners.some((owner) => isSameServer(owner, server)),
    prices: prices && { input: prices.input, output: prices.output },
    window: settings.contextWindowTokens ?? listed?.window,
    abilities: listed?.abilities,
    note: listed?.isCloud ? 'cloud' : undefined,
    problem: models && !listed ? `${serverName(server)} ${lack}.` : undefined,
  };
}

function missingProfile(id: string): BrokenProfile {
  const named = parseDiscoveredId(id);
  const label = named?.model === AUTO_MODEL ? 'Auto' : (named?.model ?? id);
  const problem = named && isOverSsh(named) ? describeFailure(notConnected(named)) : 'No profile sets up this model.';
  return { id, label, source: 'profile', problem };
}
