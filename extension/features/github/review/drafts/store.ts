import type { EvidenceReference, ReviewedPull } from '../../../../../shared/github-review';
import { DecisionFile } from '../../../../core/log/decision-file';
import { Serial } from '../../../../core/serial';
import { draftsName, type ReviewParts } from '../parts';
import { draftsFile, type DraftsFile, type StoredDraft } from './format';

const MOST_READINGS = 10;
const ADVICE = 'They stay as they are, and only this chat is affected.';

/** The review drafts of each chat. A change is stored before it counts. */
export class DraftStore {
  private readonly steps = new Serial();

  constructor(private readonly parts: Pick<ReviewParts, 'storage' | 'chats' | 'notify'>) {}

  /** The oldest first. */
  async list(chatId: string): Promise<StoredDraft[]> {
    return (await this.read(chatId)).drafts;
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
    const { readings } = await this.read(chatId);
    return readings.find((one) => one.url === url && one.head === head)?.evidence ?? [];
  }

  private change<Value>(chatId: string, edit: (file: DraftsFile) => Value): Promise<Value> {
    return this.steps.run(async () => {
      if (this.parts.chats.isDeleted(chatId)) throw new Error('This chat has been deleted.');
      let value!: Value;
      await this.fileOf(chatId).update((file) => {
        value = edit(file);
        return file;
      });
      return value;
    });
  }

  /** A file that cannot be understood must not pass for an empty one: it may record a review that was sent. */
  private async read(chatId: string): Promise<DraftsFile> {
    const found = await this.steps.run(() => this.fileOf(chatId).read());
    if (found.problem) throw new Error(`${found.problem.message} ${ADVICE}`);
    return found;
  }

  private fileOf(chatId: string): DecisionFile<DraftsFile> {
    const format = {
      schema: draftsFile,
      empty: { drafts: [], readings: [] },
      subject: 'review drafts',
      advice: ADVICE,
    };
    return new DecisionFile<DraftsFile>(this.parts.storage, { name: draftsName(chatId), ...format });
  }
}

function draftAmong(drafts: StoredDraft[], draftId: string | undefined): StoredDraft {
  const draft = draftId ? drafts.find(({ id }) => id === draftId) : drafts.at(-1);
  if (draft) return draft;
  const known = drafts.length > 0 ? `It has ${drafts.map(({ id }) => id).join(', ')}.` : 'It has none yet.';
  throw new Error(`This chat has no such review draft: a draft stays in the chat that made it. ${known}`);
}
