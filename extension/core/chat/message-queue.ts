import * as z from 'zod';
import { attachment } from '../../../shared/attachments';
import type { QueuedPreview } from '../../../shared/chats';
import { folderOf } from '../log/chat-header';
import { JsonFile } from '../log/json-file';
import type { Storage } from '../log/storage';
import { oneLine } from '../text';

const queued = z.object({ id: z.string(), text: z.string(), attachments: z.array(attachment), steers: z.boolean() });
export type QueuedMessage = z.infer<typeof queued>;

const queueFile = z.object({ messages: z.array(queued) });

/** The messages that the user sent during a run. They are stored, since they have left the message box. */
export class MessageQueue {
  private readonly file: JsonFile<z.infer<typeof queueFile>>;
  private messages: QueuedMessage[] = [];
  /** Messages have been taken that the file still holds. */
  private isAhead = false;

  constructor(storage: Storage, chatId: string) {
    this.file = new JsonFile(storage, `${folderOf(chatId)}/queue.json`, queueFile);
  }

  /** Another window may have sent or changed them. */
  async reload(): Promise<void> {
    if (!this.isAhead) this.messages = (await this.file.read())?.messages ?? [];
  }

  /** Applies `change` and stores it, or else undoes it. */
  async commit<Value>(change: () => Value): Promise<Value> {
    const before = this.messages;
    const result = change();
    const after = this.messages;
    await this.save().catch((error: unknown) => {
      if (this.messages === after) this.messages = before;
      throw error;
    });
    return result;
  }

  get previews(): QueuedPreview[] {
    return this.messages.map(({ id, text, steers, attachments }) => ({
      id,
      text: oneLine(text, 200),
      steers,
      ...(attachments.length > 0 && { attachments }),
    }));
  }

  add(message: Omit<QueuedMessage, 'id'>): void {
    this.messages = [...this.messages, { ...message, id: crypto.randomUUID() }];
  }

  get(id: string): QueuedMessage {
    const message = this.messages.find((candidate) => candidate.id === id);
    if (!message) throw new Error('That message has already been sent.');
    return message;
  }

  steerWith(id: string): void {
    const message = this.get(id);
    this.messages = this.messages.map((other) => (other === message ? { ...message, steers: true } : other));
  }

  take(id: string): QueuedMessage {
    const message = this.get(id);
    this.isAhead = true;
    this.messages = this.messages.filter((other) => other !== message);
    return message;
  }

  takeSteering(): QueuedMessage[] {
    return this.messages.filter(({ steers }) => steers).map(({ id }) => this.take(id));
  }

  /** What a new turn opens with: all that were too late to steer the last one, or else the oldest. */
  takeNext(): QueuedMessage[] {
    const steering = this.takeSteering();
    return steering.length > 0 ? steering : this.messages.slice(0, 1).map(({ id }) => this.take(id));
  }

  async save(): Promise<void> {
    await this.file.write({ messages: this.messages });
    this.isAhead = false;
  }
}
