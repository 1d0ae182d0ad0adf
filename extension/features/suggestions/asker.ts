import { messageOf } from '../../../shared/errors';
import { unlessAborted } from '../../core/abort';
import { describeFailure, Failure } from '../../core/failure';
import type { ModelEvent, QuietModel } from '../../core/model';
import type { Answer, Question } from './parts';

const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 300_000;
/** A local model may have to load first, and hanging up would stop that. */
const PATIENCE_MS = 60_000;
/** Bounds the reply of a server that takes no limit. */
const MOST_CHARACTERS_A_TOKEN = 8;

export interface AskerParts {
  resolve(maxTokens: number): Promise<QuietModel>;
  log(line: string): void;
  onProblemChanged(): void;
}

export interface Request {
  maxTokens: number;
  signal: AbortSignal;
  /** The user asked by a command, so a pause does not hold it back. */
  isAsking?: boolean;
  /** The caller puts a failure in a line of its own: in a browser, VS Code can lose one of two close writes. */
  logsFailure?: boolean;
  /** Sent no sooner than this, while the model is made ready. */
  notBefore?: Promise<unknown>;
  stream(model: QuietModel, signal: AbortSignal): AsyncIterable<ModelEvent>;
}

/** Sends the requests of both kinds of suggestion, and pauses them after a failure: twice as long after each. */
export class Asker {
  /** The last failure, until a request succeeds. */
  problem?: string;
  private failures = 0;
  private pausedUntil = 0;

  constructor(private readonly parts: AskerParts) {}

  isPaused(): boolean {
    return Date.now() < this.pausedUntil;
  }

  /** Ends a pause, for when its cause may have been mended. */
  resume(): void {
    this.failures = this.pausedUntil = 0;
    this.setProblem(undefined);
  }

  /** One question in a chat's form. Whoever `isAsking` by a command gives the outcome, and so logs a failure too. */
  question({ system, prompt, maxTokens }: Question, signal: AbortSignal, isAsking?: boolean): Promise<Answer> {
    const stream: Request['stream'] = (model, until) => model.stream(system, prompt, until);
    return this.ask({ maxTokens, signal, isAsking, logsFailure: isAsking, stream });
  }

  /** Rejects with the signal's reason, or with a failure that has been reported. */
  async ask(request: Request): Promise<Answer> {
    const { signal, isAsking } = request;
    signal.throwIfAborted();
    if (this.isPaused() && !isAsking) throw new Failure('Suggestions are paused after a failure.');
    const overdue = new AbortController();
    const silence = new Failure(`The model did not answer in ${PATIENCE_MS / 1000} seconds.`);
    const timer = setTimeout(() => overdue.abort(silence), PATIENCE_MS);
    try {
      const answer = await this.send(request, AbortSignal.any([signal, overdue.signal]));
      this.resume();
      return answer;
    } catch (error) {
      signal.throwIfAborted();
      // The detail stays out of the log, because a server's own words may quote the text that it was sent.
      const line = `${messageOf(error)} Suggestions pause for ${Math.ceil(this.pause(error) / 1000)} seconds.`;
      if (!request.logsFailure) this.parts.log(line);
      throw new Failure(line);
    } finally {
      clearTimeout(timer);
    }
  }

  private async send({ maxTokens, notBefore, stream }: Request, signal: AbortSignal): Promise<Answer> {
    const [model] = await unlessAborted(Promise.all([this.parts.resolve(maxTokens), notBefore]), signal);
    let text = '';
    let isCut = true;
    for await (const event of stream(model, signal)) {
      if (event.type === 'answer') text += event.text;
      else if (event.type === 'reclassify') text = '';
      else if (event.type === 'end' && event.reason === 'refusal') return { text: '', isCut: false };
      else if (event.type === 'end') isCut = event.reason === 'output-limit';
      if (text.length > maxTokens * MOST_CHARACTERS_A_TOKEN) break;
    }
    if (isCut && !text) {
      const detail = 'It may have spent them on reasoning. Choose a model that does not reason.';
      throw new Failure(`${model.label} used up its tokens before it began to answer.`, { detail });
    }
    return { text, isCut };
  }

  /** Gives the pause's length in milliseconds. */
  private pause(error: unknown): number {
    const asked = (error instanceof Failure && error.options.retryAfterMs) || 0;
    const pauseMs = Math.max(asked, Math.min(FIRST_PAUSE_MS * 2 ** this.failures++, LONGEST_PAUSE_MS));
    this.pausedUntil = Date.now() + pauseMs;
    this.setProblem(describeFailure(error));
    return pauseMs;
  }

  private setProblem(problem: string | undefined): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.parts.onProblemChanged();
  }
}
