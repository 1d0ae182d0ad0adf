import { draft, type Draft } from '../../../shared/attachments';
import { folderOf } from '../../core/log/chat-header';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';

/** Each chat's unsent message. */
export class Drafts {
  private readonly files = new Map<string, JsonFile<Draft>>();

  constructor(private readonly storage: Storage) {}

  async read(chatId: string): Promise<Draft> {
    return (await this.fileOf(chatId).read()) ?? { text: '' };
  }

  write(chatId: string, value: Draft): Promise<void> {
    return this.fileOf(chatId).write(value);
  }

  private fileOf(chatId: string): JsonFile<Draft> {
    const file = this.files.get(chatId) ?? new JsonFile(this.storage, `${folderOf(chatId)}/draft.json`, draft);
    this.files.set(chatId, file);
    return file;
  }
}
