import { ChatLog } from '../../../extension/core/log/chat-log';
import { encodeText } from '../../../extension/core/log/storage';
import { diskStorage } from '../../../extension/node/disk-storage';
import type { NewEvent } from '../../../shared/events';
import { history } from './workload';

/** A chat longer than this has a checkpoint row, as a real one would. */
const LONG_CHAT = 100;
const MESSAGES_AFTER_CHECKPOINT = 8;
const EVENTS_PER_WRITE = 5000;

/** Writes a chat into a storage folder, and makes it the one that the side bar shows. Returns its id. */
export async function seedChat(root: string, events: Iterable<NewEvent>): Promise<string> {
  const storage = diskStorage(root);
  const chatId = crypto.randomUUID();
  const log = await ChatLog.open(storage, chatId);
  let count = 0;
  for (const event of events) {
    log.append(event);
    if (++count % EVENTS_PER_WRITE === 0) await log.flush();
  }
  await log.flush();
  await storage.write('view.json', encodeText(JSON.stringify({ shown: chatId })));
  return chatId;
}

/** The events of a chat of this many workload messages. */
export function* workloadEvents(messages: number): Generator<NewEvent> {
  const checkpointAt = messages > LONG_CHAT ? messages - (messages % 4) - MESSAGES_AFTER_CHECKPOINT : -1;
  let row = 0;
  for (const { role, text, path } of history(messages)) {
    if (role === 'user') {
      if (row > 0) yield { type: 'turn-ended' };
      if (row === checkpointAt) yield { type: 'checkpoint', row, keepFrom: row++, summary: 'The work so far.' };
      yield { type: 'user', row, text, attachments: [] };
      yield { type: 'turn-started' };
    } else if (role === 'assistant') {
      yield { type: 'reply-text', row, channel: 'answer', text };
      yield { type: 'reply-ended', row, outcome: 'complete' };
    } else {
      yield { type: 'call', row, id: `call_${row}`, tool: 'files/read', arguments: JSON.stringify({ path }) };
      yield { type: 'call-prepared', row, title: `Read ${path}`, asks: false };
      yield { type: 'call-ended', row, outcome: 'completed', content: text, summary: '42 lines' };
    }
    row++;
  }
  if (row > 0) yield { type: 'turn-ended' };
}
