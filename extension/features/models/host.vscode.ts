import * as vscode from 'vscode';
import type { EmbeddedKind } from '../../../shared/models';
import { httpProviders } from '../../providers';
import type { Providers } from '../../providers/provider';
import { askPassword } from '../../vscode/password-box';
import { rawSetting, setting } from '../../vscode/settings';
import type { ModelHost } from './host';

const loadVsCodeLm = () => import('../../providers/vscode-lm.vscode');

export function createModelHost(
  { secrets, globalState, languageModelAccessInformation }: vscode.ExtensionContext,
  embedded: Providers[EmbeddedKind],
): ModelHost {
  const memoryAt = (name: string) => ({
    read: () => globalState.get(name),
    write: (value: unknown) => void globalState.update(name, value),
  });
  return {
    secrets,
    askKey: ({ title, prompt, validate, signal }) => askPassword({ title, prompt, validateInput: validate }, signal),
    hasConsent: async (model) => (await loadVsCodeLm()).hasConsent(languageModelAccessInformation, model),
    providers: {
      ...httpProviders,
      transformers: embedded,
      litert: embedded,
      'vscode-lm': async () => (await loadVsCodeLm()).vscodeLmProvider,
    },
    settings: () => ({
      profiles: rawSetting('profiles'),
      defaultProfile: rawSetting('defaultProfile'),
      showDefaultProfiles: rawSetting('showDefaultProfiles'),
      localServers: rawSetting('localServers'),
      ollama: {
        temperature: setting('ollama.temperature') ?? undefined,
        preferredWindowTokens: setting('ollama.contextWindow') ?? undefined,
      },
    }),
    saveUserSetting: (name, value) =>
      vscode.workspace.getConfiguration('outrigger').update(name, value, vscode.ConfigurationTarget.Global),
    quirksOf: (modelKey) => memoryAt(`quirks-v1:${modelKey}`),
    termsOf: (modelKey) => memoryAt(`terms-v1:${modelKey}`),
  };
}
