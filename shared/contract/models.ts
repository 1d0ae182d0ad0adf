import * as z from 'zod';
import { providerKind, type LocalServer, type ModelCatalog } from '../models';
import { chatId } from './chat';
import { returns } from './method';

export const connection = z.object({
  provider: providerKind,
  baseUrl: z.string(),
  headers: z.record(z.string(), z.string()),
});

/** A server as the provider form describes it. Its key never passes through the UI. */
export type ConnectionForm = z.infer<typeof connection>;

export interface ConnectionTest {
  /** Where chat requests will go. */
  url: string;
  models: string[];
  /** Absent when the server answered. */
  problem?: string;
}

export const modelRequests = {
  /** Contacts no server unless `discover` is set. `selected` is listed even when it no longer exists. */
  'models/list': returns<ModelCatalog>()(z.object({ discover: z.boolean(), selected: z.string().optional() })),
  'models/find-local': returns<LocalServer[]>()(z.object({})),
  /** Asks for the key of the chat's model in the editor's own password box. True when one was stored. */
  'models/connect': returns<boolean>()(z.object({ chatId })),
  /** The same, for a server that has no profile yet. */
  'models/set-key': returns<boolean>()(connection),
  /** Lists the server's models, asking for a key first where one is needed. Rejects for an unusable address or header. */
  'models/test': returns<ConnectionTest>()(connection),
  /** Makes a model the default, and selects it for the chat. */
  'models/adopt': returns()(z.object({ chatId, model: z.string().min(1) })),
  /** Saves a profile in the user's settings and selects it for the chat. */
  'models/add': returns()(
    connection.extend({ chatId, model: z.string().min(1), label: z.string().optional(), makeDefault: z.boolean() }),
  ),
};

export interface ModelNotifications {
  /** Settings or keys changed, so the list is stale. */
  'models/changed': Record<string, never>;
}
