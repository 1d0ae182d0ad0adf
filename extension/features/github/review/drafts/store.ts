import type { EvidenceReference, ReviewedPull } from '../../../../../shared/github-review';
import { objectIn } from '../../../../core/json';
import { FORMAT_VERSION } from '../../../../core/log/json-file';
import { decodeText, encodeText } from '../../../../core/log/storage';
import { Serial } from '../../../../core/serial';
import { draftsPath, type ReviewParts } from '../parts';
import { draftsFile, type DraftsFile, type StoredDraft } from './format';

const MOST_READINGS = 10;

/** The review drafts of each chat. A change is stored before it counts. */
export class DraftStore {
  private readonly steps = new Serial();

  constructor(private readonly parts: Pick<ReviewParts, 'storage' | 'chats' | 'notify'>) {}

  /** The oldest first. */
  async list(chatId: string): Promise<StoredDraft[]> {
    return (await this.steps.run(() => this.read(chatId))).drafts;
  }

  /** Without an id, the latest. */
  async get(chatId: string, draftId?: string): Promise<StoredDraft> {
    return draftAmong(await this.list(chatId), draftId);
  }

  add(chatId: string, draft: StoredDraft): Promise<void> {
    return this.change(chatId, ({ drafts }) => void drafts.push(draft));
  }

  /** `edit` changes the draft as it is now, in place. When it throws, nothing is stored. */
  async update(chatId: string, draftId: string, edit: (draft: StoredDraft) => void): Promise<StoredDraft> {
    const edited = await this.change(chatId, ({ drafts }) => {
      const draft = draftAmong(drafts, draftId);
      edit(draft);
      return draft;
    });
    this.parts.notify('github-review/changed', { chatId, draftId });
    return edited;
  }

  noteReading(chatId: string, { url, head }: ReviewedPull, evidence: EvidenceReference[]): Promise<void> {
    return this.change(chatId, (file) => {
      const known = file.readings.find((one) => one.url === url);
      const kept = known?.head === head ? known.evidence : [];
      const merged = [...kept.filter(({ kind }) => evidence.every((one) => one.kind !== kind)), ...evidence];
      const others = file.readings.filter((one) => one !== known);
      file.readings = [...others, { url, head, evidence: merged }].slice(-MOST_READINGS);
    });
  }

  async evidenceRead(chatId: string, { url, head }: ReviewedPull): Promise<EvidenceReference[]> {
    const { readings } = await this.steps.run(() => this.read(chatId));
    return readings.find((one) => one.url === url && one.head === head)?.evidence ?? [];
  }

  private change<Value>(chatId: string, edit: (file: DraftsFile) => Value): Promise<Value> {
    return this.steps.run(async () => {
      const file = await this.read(chatId);
      const value = edit(file);
      if (this.parts.chats.isDeleted(chatId)) throw new Error('This chat has been deleted.');
      const text = JSON.stringify({ version: FORMAT_VERSION, ...file });
      await this.parts.storage.write(draftsPath(chatId), encodeText(text));
      return value;
    });
  }

  /** A file that cannot be understood must not pass for an empty one: it may record a review that was sent. */
  private async read(chatId: string): Promise<DraftsFile> {
    const bytes = await this.parts.storage.read(draftsPath(chatId));
    if (!bytes) return { drafts: [], readings: [] };
    const content = objectIn(decodeText(bytes));
    if (typeof content.version === 'number' && content.version > FORMAT_VERSION) {
      throw new Error('A newer Outrigger saved this chat’s review drafts. Update to use them.');
    }
    const { data } = draftsFile.safeParse(content);
    if (data) return data;
    throw new Error(
      `This chat’s review drafts are damaged, and stay as they are in ${draftsPath(chatId)}. Review in a new chat.`,
    );
  }
}

function draftAmong(drafts: StoredDraft[], draftId: string | undefined): StoredDraft {
  const draft = draftId ? drafts.find(({ id }) => id === draftId) : drafts.at(-1);
  if (draft) return draft;
  const known = drafts.length > 0 ? `It has ${drafts.map(({ id }) => id).join(', ')}.` : 'It has none yet.';
  throw new Error(`This chat has no such review draft: a draft stays in the chat that made it. ${known}`);
}
