import type { EventOf } from '../../../shared/events';
import type { ChatLog } from '../../core/log/chat-log';
import type { StoredEvent } from '../../core/log/segments';

export interface ChatSource {
  title: string;
  log: ChatLog;
}

/** A call of the model's that has ended. Large fields are still in their blobs. */
export interface Attempt {
  chat: ChatSource;
  /** Calls of one step were written together, before the model saw any of their results. */
  step: number;
  call: EventOf<'call'> & StoredEvent;
  end: EventOf<'call-ended'> & StoredEvent;
}

/** The attempts of each turn that has ended, in the order of their calls, from row `from` on. */
export async function* settledTurns(chat: ChatSource, from: number = 0): AsyncGenerator<Attempt[]> {
  let calls = new Map<number, Omit<Attempt, 'end'> & Partial<Attempt>>();
  let step = 0;
  for await (const events of chat.log.readFrom(from)) {
    for (const event of events) {
      if (event.type === 'reply-ended') step++;
      else if (event.type === 'call' && event.row >= from && !event.byUser && !event.automatic)
        calls.set(event.row, { chat, step, call: event });
      else if (event.type === 'call-ended' && calls.has(event.row)) calls.get(event.row)!.end = event;
      else if (event.type === 'turn-ended') {
        const ended = [...calls.values()].filter((attempt): attempt is Attempt => attempt.end !== undefined);
        calls = new Map();
        if (ended.length > 0) yield ended;
      }
    }
  }
}

/** A call that was denied or stopped says nothing about its tool. */
export function hasFailed({ end }: Attempt): boolean {
  return end.outcome === 'failed';
}

export function hasSucceeded({ end }: Attempt): boolean {
  return end.outcome === 'completed';
}

export function stepsAmong(attempts: Attempt[]): number {
  return new Set(attempts.map(({ step }) => step)).size;
}
