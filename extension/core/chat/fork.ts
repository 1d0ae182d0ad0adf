import type { ChatLog } from '../log/chat-log';
import type { StoredEvent } from '../log/segments';
import { TITLE_LENGTH } from '../log/title';
import { oneLine } from '../text';

const SUFFIX = ' (fork)';

/** Copies `source` into the empty `target`, up to the end of the turn that `row` is in. The two then share nothing. */
export async function forkLog(source: ChatLog, row: number, target: ChatLog): Promise<void> {
  const { title, selection } = source.state;
  let isInTurn = false;
  // A message within a turn steers it, and belongs to it.
  function startsNextTurn(event: StoredEvent): boolean {
    if (event.type === 'turn-started' || event.type === 'turn-ended') isInTurn = event.type === 'turn-started';
    return !isInTurn && (event.type === 'user' || event.type === 'branched') && event.row > row;
  }

  for await (const events of source.readFrom(0)) {
    const end = events.findIndex(startsNextTurn);
    const kept = end < 0 ? events : events.slice(0, end);
    await copyBlobs(kept, source, target);
    await target.adopt(kept);
    if (end >= 0) break;
  }
  // A turn that is still running in the source stays open here, and shows as interrupted.
  target.append({ type: 'forked' });
  target.append({ type: 'selected', selection });
  target.append({ type: 'renamed', title: oneLine(title.replace(SUFFIX, ''), TITLE_LENGTH - SUFFIX.length) + SUFFIX });
  await target.flush();
}

/** Cards name blobs in data that only their feature understands, so every whole string of that form is tried. */
async function copyBlobs(events: StoredEvent[], source: ChatLog, target: ChatLog): Promise<void> {
  for (const id of new Set(JSON.stringify(events).match(/(?<=")[0-9a-f]{64}(?=")/g))) {
    const content = await source.blobs.get(id).catch(() => undefined);
    if (content) await target.blobs.put(content);
  }
}
