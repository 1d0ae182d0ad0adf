import type { Notifications, Params, RequestName, Result } from '../contract';
import type { HostMessage, RequestMessage } from './messages';

export interface RpcClient {
  /** Rejects with an error whose message is fit to show. */
  request<Name extends RequestName>(method: Name, params: Params<Name>): Promise<Result<Name>>;
  /** Returns a function that ends the subscription. */
  on<Name extends keyof Notifications>(name: Name, listener: (data: Notifications[Name]) => void): () => void;
  receive(message: HostMessage): void;
}

export function createRpcClient(post: (message: RequestMessage) => void): RpcClient {
  const page = Math.random().toString(36).slice(2);
  const pending = new Map<string, { resolve(result: unknown): void; reject(error: Error): void }>();
  const notifications = new EventTarget();
  let count = 0;

  return {
    request: (method, params) =>
      new Promise((resolve, reject) => {
        const id = `${page}-${count++}`;
        pending.set(id, { resolve, reject });
        post({ id, method, params });
      }),

    on(name, listener) {
      const forward = (event: Event) => listener((event as CustomEvent).detail);
      notifications.addEventListener(name, forward);
      return () => notifications.removeEventListener(name, forward);
    },

    receive(message) {
      if (message.type === 'notification') {
        // An event target reports a listener that throws, and still calls the others.
        notifications.dispatchEvent(new CustomEvent(message.name, { detail: message.data }));
        return;
      }
      const request = pending.get(message.id);
      pending.delete(message.id);
      if (message.type === 'result') request?.resolve(message.result);
      else request?.reject(new Error(message.message));
    },
  };
}
