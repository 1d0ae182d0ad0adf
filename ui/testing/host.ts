import { act } from '@testing-library/react';
import type { Handlers, Notify } from '../../shared/contract';
import { answerRequest } from '../../shared/rpc/server';

let handlers: Handlers = {};

function deliver(data: unknown) {
  window.dispatchEvent(new MessageEvent('message', { data: JSON.parse(JSON.stringify(data)), origin: window.origin }));
}

/** The host's end of the real RPC channel: requests are checked against the contract before `handlers` see them. */
export const host = {
  reset: () => void (handlers = {}),
  handle: (more: Handlers) => void Object.assign(handlers, more),
  notify: ((name, data) => act(() => deliver({ type: 'notification', name, data }))) as Notify,
  setState() {},
  postMessage: (message: unknown) => void answerRequest(handlers, message, undefined).then(deliver),
};
