import { createRpcClient, type RpcClient } from '../../shared/rpc/client';
import type { HostMessage, RequestMessage } from '../../shared/rpc/messages';

declare function acquireVsCodeApi(): {
  postMessage(message: RequestMessage): void;
  getState(): Record<string, unknown> | undefined;
  setState(state: unknown): void;
};

const vscode = acquireVsCodeApi();

export const rpc: RpcClient = createRpcClient((message) => vscode.postMessage(message));

/** VS Code gives this back to the host when it restores an editor tab. */
export function rememberChat(chatId: string): void {
  keepInPage('chatId', chatId);
}

/** Keeps a little JSON for this view, through a reload of the window. */
export function keepInPage(key: string, value: unknown): void {
  vscode.setState({ ...vscode.getState(), [key]: value });
}

export function keptInPage(key: string): unknown {
  return vscode.getState()?.[key];
}

window.addEventListener('message', (event: MessageEvent<HostMessage>) => {
  if (event.origin === window.origin) rpc.receive(event.data);
});
