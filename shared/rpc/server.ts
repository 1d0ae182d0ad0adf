import * as z from 'zod';
import { requests, type Handlers, type RequestName } from '../contract';
import { messageOf } from '../errors';
import type { HostMessage } from './messages';

const requestMessage = z.object({ id: z.string(), method: z.string(), params: z.unknown() });

/** Checks one message from the UI against the contract, and answers it. What is no request gets no answer. */
export async function answerRequest<Caller>(
  handlers: Handlers<Caller>,
  message: unknown,
  caller: Caller,
): Promise<HostMessage | undefined> {
  const request = requestMessage.safeParse(message);
  if (!request.success) return undefined;
  const { id, method, params } = request.data;
  try {
    return { type: 'result', id, result: await dispatch(handlers, method, params, caller) };
  } catch (error) {
    return { type: 'error', id, message: messageOf(error) };
  }
}

function isRequestName(method: string): method is RequestName {
  return Object.hasOwn(requests, method);
}

function dispatch<Caller>(handlers: Handlers<Caller>, method: string, params: unknown, caller: Caller): unknown {
  if (!isRequestName(method) || !handlers[method]) throw new Error(`Outrigger has no request named "${method}".`);
  const checked = requests[method].params.safeParse(params);
  if (!checked.success) throw new Error(`Invalid "${method}" request. ${z.prettifyError(checked.error)}`);
  const handler = handlers[method] as (params: unknown, caller: Caller) => unknown;
  return handler(checked.data, caller);
}
