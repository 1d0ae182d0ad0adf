/** `id` is unique across page loads, so an answer meant for a page that is gone matches nothing. */
export interface RequestMessage {
  id: string;
  method: string;
  params: unknown;
}

export type HostMessage =
  | { type: 'result'; id: string; result: unknown }
  | { type: 'error'; id: string; message: string }
  | { type: 'notification'; name: string; data: unknown };
