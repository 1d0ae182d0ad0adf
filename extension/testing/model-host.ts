import { onTestFinished } from 'vitest';
import { startModelServer } from '../../e2e/servers/model-server';
import type { ServerOptions } from '../../e2e/servers/script';
import type { KeyPrompt, ModelHost, ModelSettingValues } from '../features/models/host';
import { httpProviders } from '../providers';

export async function modelServer(options?: ServerOptions) {
  const server = await startModelServer(options);
  onTestFinished(() => server.close());
  return server;
}

const absent = async () => ({
  listModels: async () => [],
  connect: () => {
    throw new Error('There is no editor in this test.');
  },
});

/** The editor's side of the models feature, in memory, with the real wire adapters. `typed` answers key prompts. */
export function modelHost(values: Partial<ModelSettingValues> = {}) {
  const settings = { profiles: [], defaultProfile: 'test', showDefaultProfiles: false, localServers: [], ...values };
  const secrets = new Map<string, string>();
  const quirks = new Map<string, unknown>();
  const terms = new Map<string, unknown>();
  const prompts: KeyPrompt[] = [];
  const typed: string[] = [];
  const host: ModelHost = {
    providers: { ...httpProviders, 'vscode-lm': absent, transformers: absent, litert: absent },
    secrets: {
      get: async (name) => secrets.get(name),
      store: async (name, value) => void secrets.set(name, value),
      delete: async (name) => void secrets.delete(name),
      keys: async () => [...secrets.keys()],
    },
    settings: () => settings,
    saveUserSetting: async (name, value) => void Object.assign(settings, { [name]: value }),
    askKey: async (prompt) => {
      prompts.push(prompt);
      return typed.shift();
    },
    termsOf: (key) => ({ read: () => terms.get(key), write: (value) => terms.set(key, value) }),
    quirksOf: (key) => ({ read: () => quirks.get(key), write: (value) => quirks.set(key, value) }),
  };
  return { host, settings, secrets, prompts, typed };
}
