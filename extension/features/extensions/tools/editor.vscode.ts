import * as vscode from 'vscode';
import { activateExtension, installedExtensions } from '../../../vscode/extensions';
import { rawSetting, setting } from '../../../vscode/settings';
import { ExtensionTools } from './extension-tools';
import type { Surroundings } from './provenance';
import type { Invoke } from './tool';

export function editorTools({ subscriptions, extension }: vscode.ExtensionContext): ExtensionTools {
  let known: Surroundings | undefined;
  const forget = () => (known = undefined);
  subscriptions.push(vscode.extensions.onDidChange(forget), vscode.workspace.onDidChangeConfiguration(forget));
  return new ExtensionTools({
    listed: () => [...vscode.lm.tools],
    surroundings: () =>
      (known ??= {
        extensions: installedExtensions(),
        ownId: extension.id,
        isWeb: 'WorkerGlobalScope' in globalThis,
        allowlist: rawSetting('extensionToolAllowlist'),
        mcpServers: rawSetting('mcpServers'),
      }),
    readOnlyTools: () => setting('readOnlyTools'),
    activate: activateExtension,
    invoke,
  });
}

const invoke: Invoke = async (name, input, signal) => {
  const cancellation = new vscode.CancellationTokenSource();
  const cancel = () => cancellation.cancel();
  signal.addEventListener('abort', cancel);
  try {
    // Only VS Code's own chat has an invocation token.
    return await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined }, cancellation.token);
  } finally {
    signal.removeEventListener('abort', cancel);
    cancellation.dispose();
  }
};
