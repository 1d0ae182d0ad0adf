import type { Profile } from '../../../../api/outrigger';
import { hasServer, type ModelCatalog, type Selection } from '../../../../shared/models';
import { Failure } from '../../../core/failure';
import type { Model } from '../../../core/model';
import type { Connection } from '../../../providers/provider';
import { ApiError } from '../../../vscode/api-error';

type Server = Omit<Connection, 'key'>;

/** What the API needs of the user's models. */
export interface ApiModels {
  catalog(): Promise<ModelCatalog>;
  /** Throws a `Failure` for one that is missing or has a mistake. */
  profileFor(selection: Selection): { server: Server; settings: { model: string } };
  keyFor(server: Server, signal: AbortSignal): Promise<string | undefined>;
  resolve(selection: Selection, signal: AbortSignal): Promise<Model>;
}

/** Those in the settings that reach a server. A discovered model is left out: its id holds the server's address. */
export async function remoteProfiles(models: ApiModels): Promise<Profile[]> {
  const { choices, defaultModel } = await models.catalog();
  return choices.flatMap(({ id, label, source, needsKey }) => {
    const profile = source === 'discovered' ? undefined : workingProfile(models, id);
    if (!profile || !hasServer(profile.server.provider)) return [];
    const { server, settings } = profile;
    return { id, label, provider: server.provider, model: settings.model, isDefault: id === defaultModel, needsKey };
  });
}

/** Never opens the prompt for a key, which a caller could otherwise raise at will. */
export async function connectionOf(models: ApiModels, id: string, signal: AbortSignal): Promise<Connection> {
  const profile = (await remoteProfiles(models)).find((each) => each.id === id);
  if (!profile) throw new ApiError('unknown-profile', `No profile for a model server has the id "${id}".`);
  if (profile.needsKey) {
    throw new ApiError('no-key', `${profile.label} needs an API key. Choose it in Outrigger’s chat and send /connect.`);
  }
  const { server } = models.profileFor({ model: id });
  return { ...server, key: await models.keyFor(server, signal) };
}

export function secretsOf({ key = '', headers }: Connection): string[] {
  return [key, ...Object.values(headers)];
}

function workingProfile(models: ApiModels, id: string): ReturnType<ApiModels['profileFor']> | undefined {
  try {
    return models.profileFor({ model: id });
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
