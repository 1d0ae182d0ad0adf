import * as vscode from 'vscode';
import { httpProviders } from '../../providers';
import { rawSetting } from '../../vscode/settings';
import type { KeyPrompt, ModelHost } from './host';

export function createModelHost({ secrets, globalState }: vscode.ExtensionContext): ModelHost {
  return {
    secrets,
    askKey,
    providers: {
      ...httpProviders,
      'vscode-lm': async () => (await import('../../providers/vscode-lm.vscode')).vscodeLmProvider,
    },
    settings: () => ({
      profiles: rawSetting('profiles'),
      defaultProfile: rawSetting('defaultProfile'),
      showDefaultProfiles: rawSetting('showDefaultProfiles'),
      localServers: rawSetting('localServers'),
    }),
    saveUserSetting: (name, value) =>
      vscode.workspace.getConfiguration('outrigger').update(name, value, vscode.ConfigurationTarget.Global),
    quirksOf: (modelKey) => ({
      read: () => globalState.get(`quirks-v1:${modelKey}`),
      write: (quirks) => void globalState.update(`quirks-v1:${modelKey}`, quirks),
    }),
  };
}

async function askKey({ title, prompt, validate, signal }: KeyPrompt): Promise<string | undefined> {
  if (signal?.aborted) return undefined;
  const cancellation = new vscode.CancellationTokenSource();
  const cancel = () => cancellation.cancel();
  signal?.addEventListener('abort', cancel);
  try {
    const options = { title, prompt, password: true, ignoreFocusOut: true, validateInput: validate };
    return await vscode.window.showInputBox(options, cancellation.token);
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancellation.dispose();
  }
}
