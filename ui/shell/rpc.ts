import { createRpcClient, type RpcClient } from '../../shared/rpc/client';
import type { HostMessage, RequestMessage } from '../../shared/rpc/messages';

declare function acquireVsCodeApi(): { postMessage(message: RequestMessage): void };

const vscode = acquireVsCodeApi();

export const rpc: RpcClient = createRpcClient((message) => vscode.postMessage(message));

window.addEventListener('message', (event: MessageEvent<HostMessage>) => {
  if (event.origin === window.origin) rpc.receive(event.data);
});
