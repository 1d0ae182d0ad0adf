import { messageOf } from '../../../../shared/errors';
import { sleep } from '../../../core/abort';
import { Failure } from '../../../core/failure';
import type { Gap, ModelEvent, QuietModel } from '../../../core/model';
import { normalizeLineEndings } from '../../../core/workspace/lines';
import type { Asker } from '../asker';
import { holdsSecretText } from '../clearance';
import type { SuggestionParts } from '../parts';
import { contextOf, type Bounds, type Neighbours } from './context';
import { chatPrompt, SYSTEM_PROMPT } from './prompt';
import { restOf, type Completion, type Spot } from './reuse';
import { tidy } from './tidy';
import { TypingPace } from './typing-pace';

/** The rules and the key are read in the last part of the wait, so that they add nothing to it. */
const PREPARATION_MS = 100;

export interface CompletionSettings extends Bounds {
  /** Empty for the built-in one. */
  systemPrompt: string;
  maxTokens: number;
  delayMs: number;
}

export interface Cursor extends Spot {
  languageId: string;
  opening: string;
  lineEnding: string;
  cells?: Neighbours;
  /** The user asked for a completion, rather than typed. */
  isAsking: boolean;
}

export interface CompleterParts extends Pick<SuggestionParts, 'clear' | 'log'> {
  asker: Asker;
  settings(): CompletionSettings;
}

/** Decides when a completion is asked for, and asks. One request is under way at most. */
export class Completer {
  private readonly pace = new TypingPace();
  private pending?: AbortController;
  private answered?: { spot: Spot; text: string };
  private lastCursor?: Spot;
  private lastRefusal?: string;

  constructor(private readonly parts: CompleterParts) {}

  isBusy(): boolean {
    return this.pending !== undefined;
  }

  /** Ends the request under way, and forgets the last answer. */
  reset(): void {
    this.pending?.abort();
    this.answered = undefined;
  }

  /** Undefined when there is nothing to show. Never rejects: a failure has been reported where it arose. */
  async complete(cursor: Cursor, cancelled: AbortSignal): Promise<Completion | undefined> {
    this.pending?.abort();
    if (cursor.offset !== this.lastCursor?.offset) this.pace.noteKey();
    this.lastCursor = cursor;

    const known = this.answered && restOf(this.answered.text, this.answered.spot, cursor);
    if (known) return known.text ? known : undefined;
    const isInWord = /^[\p{L}\p{N}_]/u.test(cursor.after);
    if (!cursor.isAsking && (isInWord || this.parts.asker.isPaused())) return undefined;

    const own = (this.pending = new AbortController());
    const signal = AbortSignal.any([cancelled, own.signal]);
    try {
      const text = await this.ask(cursor, signal);
      if (text === undefined || signal.aborted) return undefined;
      this.answered = { spot: cursor, text };
      return text ? { text, replaces: 0 } : undefined;
    } catch (error) {
      if (!signal.aborted && !(error instanceof Failure)) this.parts.log(`No completion: ${messageOf(error)}`);
      return undefined;
    } finally {
      own.abort();
      if (this.pending === own) this.pending = undefined;
    }
  }

  private async ask(cursor: Cursor, signal: AbortSignal): Promise<string | undefined> {
    const { isAsking, languageId } = cursor;
    const settings = this.parts.settings();
    const waitMs = isAsking ? 0 : this.pace.waitMs(settings.delayMs);
    const notBefore = waitMs > 0 ? sleep(waitMs, signal).catch(() => {}) : undefined;
    if (waitMs > PREPARATION_MS) await sleep(waitMs - PREPARATION_MS, signal);

    const clearance = await this.parts.clear(cursor);
    if ('refusal' in clearance) return this.refuse(clearance.refusal, isAsking);
    const gap = contextOf(cursor, cursor.cells, languageId, settings);
    if (holdsSecretText(gap.before + gap.after)) return this.refuse('The text may hold secrets.', isAsking);
    if (!(gap.before + gap.after).trim()) return undefined;
    this.lastRefusal = undefined;

    const chat = {
      system: settings.systemPrompt || SYSTEM_PROMPT,
      prompt: chatPrompt(gap, clearance.path, languageId),
    };
    const stream = (model: QuietModel, until: AbortSignal) => fillOrChat(model, gap, chat, until);
    const answer = await this.parts.asker.ask({ maxTokens: settings.maxTokens, signal, isAsking, notBefore, stream });
    const text = tidy({ ...answer, text: normalizeLineEndings(answer.text) }, gap, languageId);
    return text.replaceAll('\n', cursor.lineEnding);
  }

  private refuse(refusal: string, isAsking: boolean): undefined {
    if (isAsking || refusal !== this.lastRefusal) this.parts.log(`No completion: ${refusal}`);
    this.lastRefusal = refusal;
  }
}

async function* fillOrChat(
  model: QuietModel,
  gap: Gap,
  { system, prompt }: { system: string; prompt: string },
  signal: AbortSignal,
): AsyncGenerator<ModelEvent> {
  let hasFilled = false;
  for await (const event of model.fill(gap, signal)) {
    hasFilled = true;
    yield event;
  }
  if (!hasFilled) yield* model.stream(system, prompt, signal);
}
