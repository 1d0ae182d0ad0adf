import { createRpcClient, type RpcClient } from '../../shared/rpc/client';
import type { HostMessage, RequestMessage } from '../../shared/rpc/messages';

declare function acquireVsCodeApi(): { postMessage(message: RequestMessage): void; setState(state: unknown): void };

const vscode = acquireVsCodeApi();

export const rpc: RpcClient = createRpcClient((message) => vscode.postMessage(message));

/** VS Code gives this back to the host when it restores an editor tab. */
export function rememberChat(chatId: string): void {
  vscode.setState({ chatId });
}

window.addEventListener('message', (event: MessageEvent<HostMessage>) => {
  if (event.origin === window.origin) rpc.receive(event.data);
});
