import { isRunning, type ChatSummary } from '../../../shared/chats';
import { chatId } from '../../../shared/contract/chat';
import { CHATS_FOLDER, folderOf, headerOf } from '../log/chat-header';
import { ChatLog } from '../log/chat-log';
import type { Chat } from './chat';
import type { ChatListener, ChatServices } from './chat-runner';
import { forkLog } from './fork';

const HEADERS_AT_ONCE = 32;

interface ChatsListener extends ChatListener {
  deleted(chatId: string): void;
}

/** The chats of a workspace. Those in use stay open, and the rest are read from storage when they are asked for. */
export class Chats {
  private readonly opening = new Map<string, Promise<Chat>>();
  private readonly open = new Map<string, Chat>();
  private readonly deleted = new Set<string>();
  private readonly listeners = new Set<Partial<ChatsListener>>();

  constructor(private readonly services: ChatServices) {}

  /** What the window offers the agent in any chat. */
  capabilities(): ReturnType<ChatServices['capabilities']> {
    return this.services.capabilities();
  }

  listen(listener: Partial<ChatsListener>): void {
    this.listeners.add(listener);
  }

  /** An id that is not stored gives an empty chat, which is stored with its first event. */
  async get(id: string): Promise<Chat> {
    if (this.isDeleted(id)) throw new Error('This chat has been deleted.');
    const known = this.open.get(id) ?? this.opening.get(id);
    if (known) return known;
    const opening = this.load(id).finally(() => this.opening.delete(id));
    this.opening.set(id, opening);
    return opening;
  }

  /** A chat's log, for reading. Unlike `get`, this keeps nothing in memory. */
  async logOf(id: string): Promise<ChatLog> {
    return this.open.get(id)?.log ?? ChatLog.open(this.services.storage, id);
  }

  /** Returns the id of the copy. */
  async fork(id: string, row: number): Promise<string> {
    const copy = crypto.randomUUID();
    await forkLog(await this.logOf(id), row, await this.logOf(copy));
    return copy;
  }

  async delete(id: string): Promise<void> {
    const chat = await this.get(id).catch(() => undefined);
    this.deleted.add(id);
    try {
      // A chat that cannot be opened can still be deleted.
      await (chat?.erase() ?? this.services.storage.remove(folderOf(id)));
    } catch (error) {
      this.deleted.delete(id);
      throw error;
    }
    this.open.delete(id);
    this.listeners.forEach((listener) => listener.deleted?.(id));
  }

  isDeleted(id: string): boolean {
    return this.deleted.has(id);
  }

  /** Frees the memory of the chats that have nothing left to do. */
  closeIdle(shown: string[]): void {
    for (const [id, chat] of this.open) {
      if (!shown.includes(id) && !isRunning(chat.status.activity) && chat.log.isSaved) this.open.delete(id);
    }
  }

  /** In no order. A chat without a message has no title. */
  async list(): Promise<ChatSummary[]> {
    const stored = await this.services.storage.list(CHATS_FOLDER);
    const ids = [...new Set([...stored, ...this.open.keys()])].filter((id) => chatId.safeParse(id).success);
    const summaries: ChatSummary[] = [];
    for (let start = 0; start < ids.length; start += HEADERS_AT_ONCE) {
      summaries.push(...(await Promise.all(ids.slice(start, start + HEADERS_AT_ONCE).map((id) => this.summarize(id)))));
    }
    return summaries;
  }

  /** Stores what is still waiting, before the window closes. */
  async flush(): Promise<void> {
    await Promise.allSettled([...this.open.values()].map((chat) => chat.log.flush()));
  }

  private async load(id: string): Promise<Chat> {
    const { Chat } = await import('./chat');
    const chat = await Chat.open(id, this.services, {
      status: (status) => this.listeners.forEach((listener) => listener.status?.(status)),
      rows: (batch) => this.listeners.forEach((listener) => listener.rows?.(batch)),
      attention: (attention) => this.listeners.forEach((listener) => listener.attention?.(attention)),
      replaced: () => this.listeners.forEach((listener) => listener.replaced?.(id)),
      event: (_, event) => this.listeners.forEach((listener) => listener.event?.(id, event)),
    });
    this.open.set(id, chat);
    return chat;
  }

  private async summarize(id: string): Promise<ChatSummary> {
    const { storage } = this.services;
    const chat = this.open.get(id);
    const activity = chat?.status.activity.kind ?? 'idle';
    try {
      const { title, updatedAt } =
        chat?.log.state ?? (await headerOf(storage, id).read()) ?? (await ChatLog.open(storage, id)).state;
      return { id, title, updatedAt, activity };
    } catch {
      // It stays in the list, and opening it names the cause.
      return { id, title: 'Unreadable chat', updatedAt: 0, activity };
    }
  }
}
