import * as z from 'zod';
import { changeId, type ChangeRecord } from '../../core/edits/change-record';
import type { Edits } from '../../core/edits/edits';
import type { FileChange } from '../../core/edits/file-change';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';
import { Serial } from '../../core/serial';
import { decodeText } from '../../core/workspace/encoding';
import { locate } from '../../core/workspace/paths';
import { MAX_EDIT_BYTES, readTextFile } from '../../core/workspace/text-file';
import type { Mark, MarkedText } from './marks';

/** Beyond these, the oldest count as kept. */
const MOST_FILES = 500;
const MOST_STEPS = 50;

/** One edit of a file by the agent, and the ids of the marks that the user kept after it. */
const step = z.object({ changeId, kept: z.array(z.int()) });
type Step = z.infer<typeof step>;

const index = z.object({ files: z.array(z.object({ uri: z.string(), steps: z.array(step) })) });
type Files = Map<string, Step[]>;

export interface FileMarks extends MarkedText {
  /** The agent's last edit of the file. */
  record: ChangeRecord;
  /** The agent created the file. */
  isNew: boolean;
}

/** Which of the agent's changes the user has yet to keep. Their text comes from the journal, when a file is looked at. */
export class MarkedFiles {
  onChange?: () => void;
  private readonly file: JsonFile<z.infer<typeof index>>;
  private readonly updates = new Serial();
  private files?: Files;
  private readonly replayed = new Map<string, { steps: string; marks: Promise<FileMarks | undefined> }>();

  constructor(
    private readonly edits: Edits,
    storage: Storage,
    private readonly rowCountOf: (chatId: string) => Promise<number>,
  ) {
    this.file = new JsonFile(storage, 'marks.json', index);
  }

  /**
   * What the user takes back needs no note: a mark whose lines have changed is gone. What a command writes gets no
   * marks, since a formatter or a generator would bury the agent's own lines.
   */
  async note({ id, files, undoes, command }: ChangeRecord): Promise<void> {
    if (undoes || command) return;
    await this.update((marked) => {
      for (const { uri, after, movedFrom } of files) {
        const earlier = marked.get(uri) ?? [];
        if (earlier.some((known) => known.changeId === id)) continue;
        marked.delete(uri);
        if (after && !movedFrom) marked.set(uri, [...earlier, { changeId: id, kept: [] }].slice(-MOST_STEPS));
      }
    });
  }

  async marksOf(uri: string): Promise<FileMarks | undefined> {
    const steps = (await this.updates.run(async () => (this.files ??= await this.read()))).get(uri);
    if (!steps) return undefined;
    const key = JSON.stringify(steps);
    if (this.replayed.get(uri)?.steps !== key) this.replayed.set(uri, { steps: key, marks: this.replay(uri, steps) });
    return this.replayed.get(uri)?.marks;
  }

  /** Frees the memory of a file that is no longer open. */
  release(uri: string): void {
    this.replayed.delete(uri);
  }

  keep(uri: string, { record, marks }: FileMarks, mark: Mark): Promise<void> {
    return this.update((marked) => {
      const last = marked.get(uri)?.at(-1);
      if (last?.changeId !== record.id) throw new Error('The agent has changed this file again. Look at it once more.');
      if (marks.length > 1) last.kept.push(mark.id);
      else marked.delete(uri);
    });
  }

  /** Without `uri`, in every file. */
  keepAll(uri?: string): Promise<void> {
    return this.update((marked) => (uri ? marked.delete(uri) : marked.clear()));
  }

  async undo(uri: string, marked: FileMarks, { id }: Mark): Promise<void> {
    const { followMarks, withoutMarks } = await import('./marks');
    const { planChanges } = await import('../../core/edits/file-change');
    const { workspace } = this.edits;
    const file = locate(workspace, uri);
    const before = file && (await readTextFile(workspace, file, MAX_EDIT_BYTES));
    const mark = before && followMarks(marked, before.text).find((each) => each.id === id);
    if (!mark) throw new Error('These lines have changed since, so they were left as they are.');
    const text = withoutMarks(before.text, [mark]);
    // Saving is the user's own decision, and the editor's Undo covers this.
    if (before.isUnsaved) return workspace.editBuffer(uri, before.text, text);

    const { chatId } = marked.record;
    const change: FileChange =
      marked.isNew && text === '' && before.bytes
        ? { action: 'delete', file, bytes: before.bytes }
        : { action: 'write', file, before, text };
    const label = { chatId, row: await this.rowCountOf(chatId), title: `Undo: part of ${file.path}`, undoes: [] };
    await this.edits.apply(label, () => planChanges(workspace, [change]));
  }

  private async replay(uri: string, steps: Step[]): Promise<FileMarks | undefined> {
    const { afterEdit } = await import('./marks');
    let marked: FileMarks | undefined;
    for (const { changeId: id, kept } of steps) {
      const edit = await this.editIn(id, uri);
      if (!edit) continue;
      const { record, before, after } = edit;
      const { text, marks } = afterEdit(marked, before ?? '', after);
      const isNew = before === undefined || (marked?.isNew ?? false);
      marked = { record, isNew, text, marks: marks.filter((mark) => !kept.includes(mark.id)) };
    }
    return marked;
  }

  /** Undefined once its backup is gone. */
  private async editIn(
    id: string,
    uri: string,
  ): Promise<{ record: ChangeRecord; before?: string; after: string } | undefined> {
    const { workspace, journal } = this.edits;
    const record = await journal.find(id);
    const file = record?.files.find((each) => each.uri === uri);
    if (!record || !file) return undefined;
    const backup = await journal.backupOf(record);
    const textOf = async (bytes?: Uint8Array) => bytes && decodeText(workspace, uri, bytes);
    const [before, after] = await Promise.all([file.before, file.after].map((side) => backup(side).then(textOf))).catch(
      () => [],
    );
    return after === undefined ? undefined : { record, before, after };
  }

  /** Reads first, since another window may have kept or added some. */
  private update(change: (files: Files) => unknown): Promise<void> {
    return this.updates.run(async () => {
      const [files, isNewer] = await Promise.all([this.read(), this.file.isNewer()]);
      if (isNewer) throw new Error('A newer Outrigger saved this workspace’s marks. Update to change them.');
      change(files);
      this.files = new Map([...files].slice(-MOST_FILES));
      this.onChange?.();
      await this.file.write({ files: [...this.files].map(([uri, steps]) => ({ uri, steps })) });
    });
  }

  private async read(): Promise<Files> {
    return new Map((await this.file.read())?.files.map(({ uri, steps }) => [uri, steps]));
  }
}
