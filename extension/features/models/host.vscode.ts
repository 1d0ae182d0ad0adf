import * as vscode from 'vscode';
import { httpProviders } from '../../providers';
import type { KeyPrompt, ModelHost } from './host';

export function createModelHost({ secrets, globalState }: vscode.ExtensionContext): ModelHost {
  const configuration = () => vscode.workspace.getConfiguration('outrigger');
  return {
    secrets,
    askKey,
    providers: {
      ...httpProviders,
      'vscode-lm': async () => (await import('../../providers/vscode-lm.vscode')).vscodeLmProvider,
    },
    settings: () => ({
      profiles: configuration().get('profiles'),
      defaultProfile: configuration().get('defaultProfile'),
      showDefaultProfiles: configuration().get('showDefaultProfiles'),
      localServers: configuration().get('localServers'),
    }),
    saveUserSetting: (name, value) => configuration().update(name, value, vscode.ConfigurationTarget.Global),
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
