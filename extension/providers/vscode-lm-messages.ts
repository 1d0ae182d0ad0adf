import type { ModelImage, ModelRequest } from '../core/model';
import { objectIn } from '../core/json';
import { createCallMapper } from './wire-calls';

export type LmMessage =
  | { role: 'user'; text: string; images?: ModelImage[] }
  | { role: 'assistant'; text: string; calls: { id: string; name: string; input: object }[] }
  | { role: 'results'; results: { id: string; text: string }[] };

/** A request in the terms of VS Code's language model API, which has no system role and no mark for a failed call. */
export function lmMessages({ system, messages }: ModelRequest): LmMessage[] {
  const mapCall = createCallMapper();
  const history = messages.flatMap((message): LmMessage[] => {
    if (message.role === 'user') return [{ role: 'user', text: message.text, images: message.images }];
    const calls = message.calls.map(mapCall);
    const reply: LmMessage = {
      role: 'assistant',
      text: message.text,
      calls: calls.map(({ id, name, arguments: json }) => ({ id, name, input: objectIn(json) })),
    };
    const results = calls.map(({ id, result, failed }) => ({ id, text: failed ? `Failed: ${result}` : result }));
    return calls.length > 0 ? [reply, { role: 'results', results }] : [reply];
  });
  return system.trim() ? [{ role: 'user', text: system }, ...history] : history;
}
