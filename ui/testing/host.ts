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
  /** Each handler gets the parameters alone: there is only one caller. */
  handle(more: Handlers) {
    for (const [name, handler] of Object.entries(more))
      Object.assign(handlers, { [name]: (params: never) => (handler as (params: never) => unknown)(params) });
  },
  notify: ((name, data) => act(() => deliver({ type: 'notification', name, data }))) as Notify,
  getState() {},
  setState() {},
  postMessage: (message: unknown) => void answerRequest(handlers, message, undefined).then(deliver),
};
