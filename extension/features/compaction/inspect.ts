import type { CheckpointView, Inspection } from '../../../shared/compaction';
import type { EventOf } from '../../../shared/events';
import { Conversation } from '../../core/agent/conversation';
import { TRIGGER } from '../../core/compaction/budgets';
import { readCheckpoint } from '../../core/compaction/checkpoint';
import type { ChatLog } from '../../core/log/chat-log';
import { usableTokens } from '../../core/model';
import type { Parts } from '.';

/** The checkpoint in `row`, or else the active one. */
export async function inspect({ chats, mode, limitsOf }: Parts, chatId: string, row?: number): Promise<Inspection> {
  const log = await chats.logOf(chatId);
  const active = log.state.contextFrom > 0 ? (await Conversation.load(log)).checkpoint : undefined;
  const event = row === undefined || row === active?.row ? active : await checkpointIn(log, row);
  let usable: number | undefined;
  try {
    usable = usableTokens(limitsOf(log.state.selection));
  } catch {
    // Without a model no window is known.
  }
  return {
    mode: mode(),
    threshold: usable && Math.ceil(usable * TRIGGER),
    checkpoint: event && viewOf(event, event === active),
  };
}

async function checkpointIn(log: ChatLog, row: number): Promise<EventOf<'checkpoint'>> {
  for await (const events of log.readFrom(row)) {
    const found = events.find((event) => event.type === 'checkpoint' && event.row === row);
    if (found) return (await log.restore(found)) as EventOf<'checkpoint'>;
  }
  throw new Error('There is no checkpoint here.');
}

function viewOf({ row, at, summary, details }: EventOf<'checkpoint'>, isActive: boolean): CheckpointView {
  return { row, at, isActive, text: summary, tokens: readCheckpoint(details)?.tokens };
}
