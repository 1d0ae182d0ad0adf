import type { Quote } from '../../../shared/events';
import type { QuoteReader } from '../../core/agent/quotes';
import { folderOf } from '../../core/log/chat-header';
import { segmentsAmong } from '../../core/log/segments';
import { oneLine } from '../../core/text';
import { excerptOf, fenced } from './excerpt';
import type { MemoryParts } from './parts';
import { readMessage } from './read-messages';

const MOST_KEPT = 500;

export const ANOTHER_CHAT: string = 'in another chat';

/** Gives the excerpts that quotes name, for as long as their chats exist and the user agrees. */
export class Quotes implements QuoteReader {
  private readonly kept = new Map<string, { text: string; name: string }>();

  constructor(private readonly parts: MemoryParts) {}

  forget(): void {
    this.kept.clear();
  }

  /** Asks the storage, since another window may have deleted one. */
  async deletedAmong(ids: string[]): Promise<string[]> {
    const { chats, storage } = this.parts;
    const isGone = async (id: string) =>
      chats.isDeleted(id) || segmentsAmong(await storage.list(folderOf(id))).length === 0;
    return (await Promise.all(ids.map(async (id) => ((await isGone(id)) ? id : [])))).flat();
  }

  async read(quote: Quote): ReturnType<QuoteReader['read']> {
    const { isOn, coversAllChats } = this.parts.settings();
    if (!isOn || !coversAllChats) return undefined;
    // A chat that cannot be read must not stop the one that quotes it.
    const found = this.kept.get(quote.tag) ?? (await this.load(quote).catch(() => undefined));
    if (this.kept.size >= MOST_KEPT) this.forget();
    if (found) this.kept.set(quote.tag, found);
    return found;
  }

  private async load(quote: Quote): ReturnType<QuoteReader['read']> {
    const log = await this.parts.chats.logOf(quote.chatId);
    const message = await readMessage(log, quote.row);
    if (!message) return undefined;
    const excerpt = excerptOf(message.text, quote);
    const name = `From “${oneLine(log.state.title, 40)}”: ${oneLine(excerpt, 80)}`;
    return { text: fenced(excerpt, message.role, ANOTHER_CHAT, quote.tag), name };
  }
}
