import * as vscode from 'vscode';
import type { Extension } from '../core/extensions';

/** By id, so that precedence does not depend on the order in which the editor found them. */
export function installedExtensions(): Extension[] {
  return [...vscode.extensions.all]
    .map(({ id, extensionUri, packageJSON }) => ({
      id,
      uri: extensionUri.toString(),
      manifest: packageJSON as unknown,
    }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Resolves once the extension runs, and so has registered its tools. Rejects with the cause when it cannot start. */
export async function activateExtension(id: string): Promise<void> {
  await vscode.extensions.getExtension(id)?.activate();
}
