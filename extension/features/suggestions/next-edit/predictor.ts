import { Failure } from '../../../core/failure';
import { holdsSecretText } from '../clearance';
import type { Clearance, SuggestedDocument, SuggestionParts } from '../parts';
import { excerptAround } from './excerpt';
import type { EditHistory } from './history';
import { sameLines, spanOf, type LineEdit } from './line-edit';
import { questionFor } from './prompt';
import { readReply, type Prediction } from './reply';

/** Longer than the gaps in steady typing, and than completion's wait, which so goes first. */
export const PAUSE_MS = 1000;
const PAUSES_FOR_COMPLETION = 10;
const REMEMBERED_DISMISSALS = 10;
/** An edit can hold a line of a key without the marks around it. */
const KEY_LINE = /^[\s"'`]*[A-Za-z\d+/]{60}/m;

/** What next edit needs of the editor. */
export interface Surface<Source> {
  /** Undefined unless the followed document is in the active editor, with one cursor and no selection. */
  cursor(): { source: Source; line: number } | undefined;
  describe(source: Source): SuggestedDocument;
  show(edit: LineEdit): void;
}

/** Decides when to ask the model, and whether its answer is still worth showing. */
export class Predictor<Source> {
  private timer?: ReturnType<typeof setTimeout>;
  private request?: AbortController;
  private dismissed: LineEdit[] = [];

  constructor(
    private readonly parts: Pick<SuggestionParts, 'ask' | 'clear' | 'isCompleting'>,
    private readonly history: EditHistory<Source>,
    private readonly surface: Surface<Source>,
  ) {}

  /** Asks once typing pauses, unless the edit was made away from the cursor, as a formatter's or an agent's is. */
  afterEdit(pausesLeft: number = PAUSES_FOR_COMPLETION): void {
    this.cancel();
    this.timer = setTimeout(() => {
      if (!this.isAtRecentEdit()) return;
      if (!this.parts.isCompleting()) void this.predict(false);
      else if (pausesLeft > 1) this.afterEdit(pausesLeft - 1);
    }, PAUSE_MS);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.request?.abort();
  }

  /** The same edit is then offered again only when the user asks. */
  dismiss(edit: LineEdit): void {
    this.dismissed = [...this.dismissed, edit].slice(-REMEMBERED_DISMISSALS);
  }

  /** Shows the next edit, or says why there is none. Never rejects. */
  async predict(isAsking: boolean): Promise<Prediction> {
    this.cancel();
    const { signal } = (this.request = new AbortController());
    const prediction = await this.ask(signal, isAsking).catch((error: unknown) => ({
      reason: error instanceof Failure ? error.message : 'The request failed.',
    }));
    if (signal.aborted) return { reason: 'The text or the editor changed before the reply came.' };
    if ('reason' in prediction) return prediction;
    const reason = this.objectionTo(prediction.edit, isAsking);
    if (reason) return { reason };
    this.surface.show(prediction.edit);
    return prediction;
  }

  private async ask(signal: AbortSignal, isAsking: boolean): Promise<Prediction> {
    const cursor = this.surface.cursor();
    if (!cursor) return { reason: 'It needs a text editor with one cursor and no selection.' };
    const excerpt = excerptAround(this.history.lines, cursor.line);
    if (!excerpt) return { reason: 'The cursor’s line is too long.' };
    if (excerpt.lines.join('').trim() === '') return { reason: 'There is no text around the cursor.' };
    const recent = this.history.recent();
    const clearances = await this.clearAll([cursor.source, ...recent.map(({ source }) => source)]);
    signal.throwIfAborted();
    const own = clearances.get(cursor.source)!;
    if ('refusal' in own) return { reason: own.refusal };
    if (holdsSecretText(excerpt.lines.join('\n'))) return { reason: 'The text may hold secrets.' };
    const edits = recent.flatMap(({ source, ...edit }) => {
      const clearance = clearances.get(source)!;
      return 'path' in clearance && !touchesKey(edit) ? [{ ...edit, ...clearance }] : [];
    });
    const { languageId } = this.surface.describe(cursor.source);
    const question = questionFor({ path: own.path, languageId, excerpt, edits });
    return readReply(await this.parts.ask(question, signal, isAsking), excerpt);
  }

  /** Files are judged for each request, since one may have come to be ignored after it was edited. */
  private async clearAll(sources: Source[]): Promise<Map<Source, Clearance>> {
    const judge = async (source: Source) => [source, await this.parts.clear(this.surface.describe(source))] as const;
    return new Map(await Promise.all([...new Set(sources)].map(judge)));
  }

  private objectionTo(edit: LineEdit, isAsking: boolean): string | undefined {
    const cursor = this.surface.cursor();
    if (!cursor) return 'The selection changed before the reply came.';
    const undoes = this.history.recent().some(({ source, line, removed, added }) => {
      return source === cursor.source && line === edit.line && isAlike(edit, { removed: added, added: removed });
    });
    if (undoes) return 'The edit would only undo a recent one.';
    if (isAsking) return undefined;
    if (this.dismissed.some((other) => isAlike(edit, other))) return 'The edit was dismissed before.';
    return this.isAtRecentEdit() ? undefined : 'The cursor moved on before the reply came.';
  }

  private isAtRecentEdit(): boolean {
    const cursor = this.surface.cursor();
    const latest = this.history.recent().at(-1);
    if (!cursor || latest?.source !== cursor.source) return false;
    const { first, last } = spanOf({ ...latest, removed: latest.added });
    return cursor.line >= first - 1 && cursor.line <= last + 1;
  }
}

/** The removed lines may be the secret that the file no longer holds. */
function touchesKey({ removed, added }: LineEdit): boolean {
  const text = ['', ...removed, ...added].join('\n');
  return holdsSecretText(text) || KEY_LINE.test(text);
}

function isAlike(a: Omit<LineEdit, 'line'>, b: Omit<LineEdit, 'line'>): boolean {
  return sameLines(a.removed, b.removed) && sameLines(a.added, b.added);
}
