import type * as vscode from 'vscode';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { Provider } from '../../providers/provider';

export function embeddedFeature(
  _context: vscode.ExtensionContext,
  _views: Views,
  _chats: () => Chats,
): Feature & { loadProvider(): Promise<Provider> } {
  return { loadProvider: () => Promise.reject(new Error('This build cannot run a model in the window.')) };
}
