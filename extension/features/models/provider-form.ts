import * as z from 'zod';
import type { ConnectionForm, ConnectionTest } from '../../../shared/contract/models';
import { describeFailure } from '../../core/failure';
import { isObject } from '../../core/json';
import { chatUrl } from '../../providers/endpoint';
import { listModels } from './discovery';
import type { ModelHost } from './host';
import type { Models } from './models';
import { readProfiles } from './profiles';
import { isSameServer, serverAt, type Server } from './server';

const KEY_HEADER = /^((proxy-)?authorization|(x-)?(goog-)?api-key)$/i;

interface NewProfile extends ConnectionForm {
  model: string;
  label?: string;
  makeDefault: boolean;
}

export function serverOf({ provider, baseUrl, headers }: ConnectionForm): Server {
  // In a profile a missing address means the provider's own, which someone who left the field empty did not ask for.
  if (provider !== 'vscode-lm' && !baseUrl.trim()) throw new Error('Enter the server’s address.');
  const keyHeader = Object.keys(headers).find((name) => KEY_HEADER.test(name.trim()));
  if (keyHeader) throw new Error(`Headers are saved as plain text. Use Set key instead of "${keyHeader}".`);
  return serverAt(provider, baseUrl, headers);
}

export async function testConnection(host: ModelHost, models: Models, form: ConnectionForm): Promise<ConnectionTest> {
  const server = serverOf(form);
  const url = chatUrl(server.provider, server.endpoint);
  try {
    const listed = await listModels(host.providers, { ...server, key: await models.keyFor(server) });
    return { url, models: listed.map(({ model }) => model) };
  } catch (error) {
    return { url, models: [], problem: describeFailure(error) };
  }
}

/** Saves a profile in the user's settings, and returns its id. Adding the same model again updates its profile. */
export async function addProfile(host: ModelHost, form: NewProfile): Promise<string> {
  const server = serverOf(form);
  const model = form.model.trim();
  if (!model) throw new Error('Enter the model’s name.');
  const settings = host.settings();
  const written = z.array(z.unknown()).default([]).safeParse(settings.profiles).data;
  if (!written) throw new Error('Correct outrigger.profiles in the settings first: it must be a list.');

  // Hidden built-in profiles keep their ids too.
  const { all, usable } = readProfiles({ ...settings, showDefaultProfiles: true });
  const same = usable.find(
    (own) => own.source === 'profile' && isSameServer(own.server, server) && own.settings.model === model,
  );
  const id = same?.id ?? unusedId(model, new Set(all.map((profile) => profile.id)));
  const label = form.label?.trim();
  const profile = {
    id,
    ...(label && { label }),
    provider: server.provider,
    model,
    baseUrl: server.endpoint,
    headers: Object.keys(server.headers).length > 0 ? server.headers : undefined,
  };

  const update = (entry: unknown) =>
    isObject(entry) && String(entry.id).trim() === id ? { ...entry, ...profile } : entry;
  await host.saveUserSetting('profiles', same ? written.map(update) : [...written, profile]);
  if (form.makeDefault) await host.saveUserSetting('defaultProfile', id);
  return id;
}

function unusedId(model: string, taken: Set<string>): string {
  let id = model;
  for (let copy = 2; taken.has(id); copy++) id = `${model}-${copy}`;
  return id;
}
