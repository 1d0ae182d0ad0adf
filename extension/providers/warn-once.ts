import type { StreamReply } from '../core/model';

/** What is true of one step is usually true of the next, and the user needs telling only once. */
export function warnOnce(stream: StreamReply): StreamReply {
  const given = new Set<string>();
  return async function* (request, signal) {
    for await (const event of stream(request, signal)) {
      if (event.type === 'warning') {
        if (given.has(event.title)) continue;
        given.add(event.title);
      }
      yield event;
    }
  };
}
