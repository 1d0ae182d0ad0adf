import type { ChatLog } from '../../core/log/chat-log';
import type { StoredEvent } from '../../core/log/segments';

/**
 * What has happened since the user's last message that began a turn. A message that steers, and Continue, go on with
 * the same work. Usually all of it is in memory.
 */
export async function readTurnEvents(log: ChatLog): Promise<StoredEvent[]> {
  const { rowCount } = log.state;
  for (let rowsBack = 1; ; rowsBack *= 8) {
    const events: StoredEvent[] = [];
    for await (const segment of log.readFrom(rowCount - rowsBack)) events.push(...segment);
    const start = findOpening(events);
    if (start >= 0 || rowsBack >= rowCount) return events.slice(Math.max(start, 0));
  }
}

function findOpening(events: StoredEvent[]): number {
  let isBetweenTurns = false;
  return events.findLastIndex(({ type }) => {
    if (type === 'turn-started' || type === 'turn-ended') isBetweenTurns = type === 'turn-started';
    return type === 'user' && isBetweenTurns;
  });
}
