import * as vscode from 'vscode';
import { withToken } from '../../../vscode/cancellation';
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

// Only VS Code's own chat has an invocation token.
const invoke: Invoke = (name, input, signal) =>
  withToken(signal, (token) => vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined }, token));
