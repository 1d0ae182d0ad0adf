import * as z from 'zod';
import { draft, type Draft } from '../../../shared/attachments';
import { folderOf } from '../../core/log/chat-header';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';

const savedDraft = draft.extend({ savedAt: z.number().catch(0) });
type SavedDraft = z.infer<typeof savedDraft>;

/** Each chat's unsent message. */
export class Drafts {
  private readonly files = new Map<string, JsonFile<SavedDraft>>();

  constructor(private readonly storage: Storage) {}

  async read(chatId: string): Promise<SavedDraft> {
    return (await this.fileOf(chatId).read()) ?? { text: '', savedAt: 0 };
  }

  write(chatId: string, value: Draft): Promise<void> {
    return this.fileOf(chatId).write({ ...value, savedAt: Date.now() });
  }

  private fileOf(chatId: string): JsonFile<SavedDraft> {
    const file = this.files.get(chatId) ?? new JsonFile(this.storage, `${folderOf(chatId)}/draft.json`, savedDraft);
    this.files.set(chatId, file);
    return file;
  }
}
