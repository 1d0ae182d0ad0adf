import type { ChatLog } from '../../core/log/chat-log';
import { rowOf } from '../../core/log/log-state';
import type { StoredEvent } from '../../core/log/segments';
import { redact } from '../../core/redact';

/** A longer message is mostly a pasted file or log. */
const LONGEST_MESSAGE = 8000;

export interface PastMessage {
  row: number;
  role: 'user' | 'assistant';
  /** Without its credentials. */
  text: string;
  /** The other chats whose excerpts a reply was written with. */
  origins: string[];
}

/** Takes a chat's events in order, and gives the user's messages and the model's finished answers among them. */
export class MessageReader {
  private answer = '';
  private isTooLong = false;

  read(event: StoredEvent): PastMessage | undefined {
    switch (event.type) {
      case 'user':
        return event.blobs?.text ? undefined : messageOf(event.row, 'user', event.text, []);
      case 'reply-text':
        if (event.channel !== 'answer') return undefined;
        this.answer += event.text;
        this.isTooLong ||= event.blobs?.text !== undefined;
        return undefined;
      case 'reply-reclassified':
        this.takeAnswer();
        return undefined;
      case 'reply-ended': {
        const answer = this.takeAnswer();
        if (event.row === undefined || event.outcome === 'failed') return undefined;
        return messageOf(event.row, 'assistant', answer, event.quoted ?? []);
      }
      default:
        return undefined;
    }
  }

  private takeAnswer(): string {
    const answer = this.isTooLong ? '' : this.answer;
    this.answer = '';
    this.isTooLong = false;
    return answer;
  }
}

function messageOf(row: number, role: PastMessage['role'], text: string, origins: string[]): PastMessage | undefined {
  if (!text.trim() || text.length > LONGEST_MESSAGE || text.includes('\0')) return undefined;
  return { row, role, text: redact(text), origins };
}

/** Undefined when the row holds no message that can be recalled. */
export async function readMessage(log: ChatLog, row: number): Promise<PastMessage | undefined> {
  const reader = new MessageReader();
  for await (const events of log.readFrom(row)) {
    for (const event of events.filter((each) => rowOf(each) === row)) {
      const message = reader.read(event);
      if (event.type !== 'reply-text' && event.type !== 'reply-reclassified') return message;
    }
  }
  return undefined;
}
