import type { ChatEvent } from '../../../shared/events';

export interface ReplyText {
  answer: string;
  reasoning: string;
}

/** Joins the pieces of each chat's reply. A secret can span two pieces, so only the whole can be redacted. */
export class WholeReplies {
  private readonly open = new Map<string, ReplyText>();

  /** Returns the text of the reply that the event ends. */
  apply(chatId: string, event: ChatEvent): ReplyText | undefined {
    const reply = this.open.get(chatId) ?? { answer: '', reasoning: '' };
    if (event.type === 'reply-text') {
      reply[event.channel] += event.text;
      this.open.set(chatId, reply);
    } else if (event.type === 'reply-reclassified') {
      this.open.set(chatId, { answer: '', reasoning: reply.reasoning + reply.answer });
    } else if (event.type === 'reply-ended' || event.type === 'turn-ended') this.open.delete(chatId);
    return event.type === 'reply-ended' ? reply : undefined;
  }
}
