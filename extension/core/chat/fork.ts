import type { ChatLog } from '../log/chat-log';
import { rowOf } from '../log/log-state';
import type { StoredEvent } from '../log/segments';
import { TITLE_LENGTH } from '../log/title';
import { oneLine } from '../text';

const SUFFIX = ' (fork)';

/** Copies `source` into the empty `target`, up to the user's next message after `row`. The two then share nothing. */
export async function forkLog(source: ChatLog, row: number, target: ChatLog): Promise<void> {
  const { title, selection } = source.state;
  const startsNextTurn = (event: StoredEvent) =>
    (event.type === 'user' || event.type === 'branched') && (rowOf(event) ?? 0) > row;

  for await (const events of source.readFrom(0)) {
    const end = events.findIndex(startsNextTurn);
    const kept = end < 0 ? events : events.slice(0, end);
    await copyBlobs(kept, source, target);
    await target.adopt(kept);
    if (end >= 0) break;
  }
  // A turn that is still running in the source stays open here, and shows as interrupted.
  if (target.state.openRows.length === 0) target.append({ type: 'turn-ended' });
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
