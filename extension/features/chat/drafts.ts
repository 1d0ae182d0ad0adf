import * as z from 'zod';
import { draft, type Draft } from '../../../shared/attachments';
import { withMessage } from '../../../shared/drafts';
import type { Chats } from '../../core/chat/chats';
import { folderOf } from '../../core/log/chat-header';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';

const savedDraft = draft.extend({ savedAt: z.number().catch(0) });
type SavedDraft = z.infer<typeof savedDraft>;

/** A message that has left the box, and is not yet stored anywhere else. */
interface Leaving {
  message: Draft;
  /** The page has saved its box without the message. */
  hasLeft?: boolean;
  isRefused?: boolean;
}

interface Slot {
  file: JsonFile<SavedDraft>;
  leaving: Set<Leaving>;
  /** What the box holds, while the file holds more. */
  shown?: SavedDraft;
}

/** Each chat's unsent message. A crash may leave a sent one in both its draft and its chat, never in neither. */
export class Drafts {
  private readonly slots = new Map<string, Slot>();

  constructor(
    private readonly storage: Storage,
    private readonly chats: Pick<Chats, 'logOf' | 'isDeleted'>,
  ) {}

  async read(chatId: string): Promise<SavedDraft> {
    const slot = this.slotOf(chatId);
    const stored = await slot.file.read();
    return slot.shown ?? stored ?? { text: '', savedAt: 0 };
  }

  async write(chatId: string, value: Draft): Promise<void> {
    const slot = this.slotOf(chatId);
    const whole = withMessages(value, [...slot.leaving]);
    // The page puts these back into its box, so they must outlast the write that follows another message's arrival.
    const refused = [...slot.leaving].filter(({ isRefused }) => isRefused);
    const savedAt = Date.now();
    for (const each of slot.leaving) {
      each.hasLeft = true;
      if (each.isRefused) slot.leaving.delete(each);
    }
    slot.shown = slot.leaving.size > 0 ? { ...withMessages(value, refused), savedAt } : undefined;
    const { isNewerFormat } = await this.chats.logOf(chatId);
    if (!isNewerFormat && !this.chats.isDeleted(chatId)) await slot.file.write({ ...whole, savedAt });
  }

  /** Keeps a message in the stored draft until `stored` resolves. Call it before the page saves its emptied box. */
  async keepUntil(stored: Promise<void>, chatId: string, { text, attachments }: Draft): Promise<void> {
    const slot = this.slotOf(chatId);
    const chosen = attachments?.filter((each) => each.kind !== 'file' || each.isChosen);
    const leaving: Leaving = { message: { text, attachments: chosen } };
    slot.leaving.add(leaving);
    await stored.catch(() => (leaving.isRefused = true));
    if (!leaving.isRefused || leaving.hasLeft) slot.leaving.delete(leaving);
    // A refused message stays in the file, and the page puts it back into its box.
    if (leaving.isRefused) slot.shown = undefined;
    else if (slot.shown) await this.write(chatId, slot.shown);
  }

  private slotOf(chatId: string): Slot {
    const slot = this.slots.get(chatId) ?? {
      file: new JsonFile(this.storage, `${folderOf(chatId)}/draft.json`, savedDraft),
      leaving: new Set(),
    };
    this.slots.set(chatId, slot);
    return slot;
  }
}

function withMessages(value: Draft, leaving: Leaving[]): Draft {
  return leaving.reduceRight((joined, { message }) => withMessage(joined, message), value);
}
