import type { RowRange } from '../../../shared/rows';
import type { Chats } from '../../core/chat/chats';
import { replacedRows, rowOf } from '../../core/log/log-state';
import { Pace } from '../../core/workspace/pace';
import { keywordsOf } from './keywords';
import { Ranking } from './ranking';
import { MessageReader } from './read-messages';

/** How often the list of chats is read again, for what other windows wrote. No turn waits for that. */
const LIST_EVERY_MS = 60_000;

export interface IndexedChat {
  id: string;
  /** Every row before this one has been read. */
  nextRow: number;
  replaced: RowRange[];
  /** The chat's own time when it was last read to its end, with no turn running. */
  updatedAt?: number;
  reading?: Promise<void>;
}

/** Holds no text. That is read from the log, which alone says whether the message is still there. */
export interface IndexedMessage {
  chat: IndexedChat;
  row: number;
  origins: string[];
}

/** The words of the chats' messages. It lives in memory alone, and reads each message once. */
export class MessageIndex {
  readonly ranking: Ranking<IndexedMessage> = new Ranking();
  private readonly indexed = new Map<string, IndexedChat>();
  private readonly changed = new Set<string>();
  private readonly stopper = new AbortController();
  private readonly pace = new Pace(this.stopper.signal);
  private listedAt?: number;
  private sweeping?: Promise<void>;

  constructor(private readonly chats: Chats) {}

  get(id: string): IndexedChat | undefined {
    return this.indexed.get(id);
  }

  noteChange(id: string): void {
    this.changed.add(id);
  }

  stop(): void {
    this.stopper.abort();
  }

  /** Reads what is new in one chat. Never rejects: one that cannot be read must not hide the others. */
  update(id: string): Promise<void> {
    const chat = this.indexed.get(id) ?? { id, nextRow: 0, replaced: [] };
    this.indexed.set(id, chat);
    return (chat.reading ??= this.read(chat)
      .catch(() => {})
      .finally(() => (chat.reading = undefined)));
  }

  updateAll(): Promise<void> {
    return (this.sweeping ??= this.sweep().finally(() => (this.sweeping = undefined)));
  }

  private async sweep(): Promise<void> {
    if (this.listedAt === undefined) await this.list();
    else if (Date.now() - this.listedAt > LIST_EVERY_MS) void this.list();
    // A copy, since a chat that runs keeps coming back.
    for (const id of Array.from(this.changed)) {
      if (this.stopper.signal.aborted) return;
      this.changed.delete(id);
      await this.update(id);
    }
  }

  private async list(): Promise<void> {
    this.listedAt = Date.now();
    const listed = await this.chats.list().catch(() => []);
    for (const { id, updatedAt } of listed.toSorted((a, b) => b.updatedAt - a.updatedAt)) {
      if (this.indexed.get(id)?.updatedAt !== updatedAt) this.changed.add(id);
    }
  }

  private async read(chat: IndexedChat): Promise<void> {
    const log = await this.chats.logOf(chat.id);
    const { state } = log;
    const { nextRow } = chat;
    const reader = new MessageReader();
    chat.replaced = replacedRows(state);
    for await (const events of log.readFrom(nextRow)) {
      for (const event of events) {
        if ((rowOf(event) ?? -1) < nextRow) continue;
        const message = reader.read(event);
        if (!message) continue;
        this.ranking.add({ chat, row: message.row, origins: message.origins }, keywordsOf(message.text));
        chat.nextRow = message.row + 1;
        if (this.pace.isDue()) await this.pace.rest();
      }
      if (this.pace.isDue()) await this.pace.rest();
    }
    // A reply that is still being written is read again, whole.
    chat.nextRow = Math.max(chat.nextRow, Math.min(state.rowCount, ...state.openRows));
    chat.updatedAt = state.turnOpen ? undefined : state.updatedAt;
  }
}
