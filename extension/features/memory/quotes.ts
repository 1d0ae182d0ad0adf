import { folderOf } from '../../core/log/chat-header';
import { segmentsAmong } from '../../core/log/segments';
import type { AssistantMessage, Message } from '../../core/model';
import { excerptOf, fenced } from './excerpt';
import type { MemoryParts } from './parts';
import { readMessage } from './read-messages';
import { parseReference, type Reference } from './reference';

const REMOVED = '[An excerpt of another chat stood here. It is no longer available.]';
const WITHHELD = '[This reply drew on a chat that the user has deleted, so it is withheld.]';
const MOST_KEPT = 500;

export const ANOTHER_CHAT: string = 'in another chat';

/** Gives a request the excerpts that its references name, for as long as their chats exist and the user agrees. */
export class Quotes {
  private readonly texts = new Map<string, string>();

  constructor(private readonly parts: MemoryParts) {}

  forget(): void {
    this.texts.clear();
  }

  /** Asks the storage, since another window may have deleted one. */
  async deletedAmong(ids: string[]): Promise<string[]> {
    const { chats, storage } = this.parts;
    const isGone = async (id: string) =>
      chats.isDeleted(id) || segmentsAmong(await storage.list(folderOf(id))).length === 0;
    return (await Promise.all([...new Set(ids)].map(async (id) => ((await isGone(id)) ? id : [])))).flat();
  }

  async fillIn(messages: Message[]): Promise<Message[]> {
    const { isOn, coversAllChats } = this.parts.settings();
    const references = messages.map(({ role, text }) => (role === 'user' ? parseReference(text) : undefined));
    const deleted = await this.deletedAmong(references.flatMap((reference) => (reference ? sourcesOf(reference) : [])));
    const filled: Message[] = [];
    let [isChanged, isDerived] = [false, false];
    for (const [index, message] of messages.entries()) {
      const reference = references[index];
      if (reference) {
        const isGone = sourcesOf(reference).some((id) => deleted.includes(id));
        const text = !isGone && isOn && coversAllChats ? await this.textOf(reference) : undefined;
        isDerived ||= isGone;
        isChanged ||= text === undefined;
        filled.push({ role: 'user', text: text ?? REMOVED });
      } else if (message.role === 'assistant' && isChanged) {
        filled.push(isDerived ? withheld(message) : afterChange(message));
        // An answer without calls ends the turn that was given the excerpt.
        isDerived &&= message.calls.length > 0;
      } else filled.push(message);
    }
    return filled;
  }

  private async textOf(reference: Reference): Promise<string | undefined> {
    const { chatId, row, tag } = reference;
    const key = JSON.stringify(reference);
    if (this.texts.has(key)) return this.texts.get(key);
    const message = await readMessage(await this.parts.chats.logOf(chatId), row);
    if (!message) return undefined;
    if (this.texts.size >= MOST_KEPT) this.forget();
    this.texts.set(key, fenced(excerptOf(message.text, reference), message.role, ANOTHER_CHAT, tag));
    return this.texts.get(key);
  }
}

function sourcesOf({ chatId, origins }: Reference): string[] {
  return [chatId, ...origins];
}

function withheld({ text, calls }: AssistantMessage): AssistantMessage {
  return { role: 'assistant', text: text && WITHHELD, calls: calls.map((call) => ({ ...call, replay: undefined })) };
}

/** Signed reasoning holds only under the messages that it was written after. */
function afterChange(message: AssistantMessage): AssistantMessage {
  return { ...message, own: message.own && { ...message.own, prefixChanged: true } };
}
