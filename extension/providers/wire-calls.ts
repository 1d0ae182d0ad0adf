import type { AnsweredCall } from '../core/model';

export const idFormats = { common: /^[\w-]{1,40}$/, nineCharacters: /^[A-Za-z0-9]{9}$/ };

/**
 * Gives the calls of one request, met in order, an id that the server accepts. A good id is kept. Each id
 * depends only on the calls before it, so none changes as the history grows.
 */
export function createCallMapper(idFormat: RegExp = idFormats.common): (call: AnsweredCall) => AnsweredCall {
  const used = new Set<string>();
  let serial = 0;
  return (call) => {
    let id = call.id;
    while (!idFormat.test(id) || used.has(id)) id = `call${(serial++).toString(36).padStart(5, '0')}`;
    used.add(id);
    return { ...call, id };
  };
}
