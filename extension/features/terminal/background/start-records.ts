import * as z from 'zod';
import { isWithin, type RowRange } from '../../../../shared/rows';
import { folderOf } from '../../../core/log/chat-header';
import { JsonFile } from '../../../core/log/json-file';
import type { Storage } from '../../../core/log/storage';
import { Serial } from '../../../core/serial';

const MOST_RECORDS = 30;

const startRecord = z.object({
  /** The row of the call that started it. */
  id: z.int(),
  command: z.string(),
  /** The row of the call whose result told the model of its end. */
  endSeenIn: z.int().optional(),
});
export type StartRecord = z.infer<typeof startRecord>;

const schema = z.object({ started: z.array(startRecord) });

/** The processes that a chat's model was told had started. They outlast the window, so the next can say that they are gone. */
export class StartRecords {
  private readonly changes = new Serial();

  constructor(private readonly storage: Storage) {}

  async read(chatId: string): Promise<StartRecord[]> {
    return (await this.fileOf(chatId).read())?.started ?? [];
  }

  /** Only a call may write: it holds the chat's lock, and the chat cannot be deleted under it. */
  write(chatId: string, record: StartRecord): Promise<void> {
    return this.changes.run(async () => {
      const others = (await this.read(chatId)).filter(({ id }) => id !== record.id);
      const all = [...others, record];
      const dropped = all.length > MOST_RECORDS && (all.find(({ endSeenIn }) => endSeenIn !== undefined) ?? all[0]);
      await this.fileOf(chatId).write({ started: all.filter((each) => each !== dropped) });
    });
  }

  private fileOf(chatId: string): JsonFile<z.infer<typeof schema>> {
    return new JsonFile(this.storage, `${folderOf(chatId)}/processes.json`, schema);
  }
}

/** The model knows nothing of `replaced` rows. */
export function hasSeenEnd({ endSeenIn }: StartRecord, replaced: RowRange[]): boolean {
  return endSeenIn !== undefined && !isWithin(replaced, endSeenIn);
}
