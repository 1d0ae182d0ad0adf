import type { Effort } from '../../shared/models';
import type { ModelEvent } from '../core/model';
import { ServerFailure } from './http/failures';
import { isObject } from '../core/json';
import type { QuirkMemory } from './provider';

type Quirk =
  | 'text-tools'
  | 'plain-schemas'
  | 'responses'
  | 'max-completion-tokens'
  | 'no-output-limit'
  | 'no-stream-options'
  | 'replay-reasoning'
  | 'nine-character-ids'
  | 'signed-calls'
  | 'alternating-roles'
  | 'no-reasoning-summary'
  | 'no-encrypted-reasoning'
  | 'no-thinking'
  | 'no-cache-marks'
  | 'stale-reasoning'
  | `no-effort:${Effort}`;

export type Quirks = Partial<Record<Quirk, boolean>>;

/** A refusal that flipping one quirk may mend. */
export interface Lesson {
  quirk: Quirk;
  /** Whether the request just sent could have caused this failure, and did. */
  applies(failure: ServerFailure): unknown;
  warning?: { title: string; detail?: string };
}

export interface Attempt {
  events: AsyncIterable<ModelEvent>;
  /** The first that applies is tried. */
  lessons: Lesson[];
}

/** Asks again when a refusal teaches something, flipping each quirk at most once. Only what worked is remembered. */
export async function* adapt(memory: QuirkMemory, attempt: (quirks: Quirks) => Attempt): AsyncGenerator<ModelEvent> {
  const quirks = recall(memory);
  const tried: Lesson[] = [];
  for (let accepted = false; !accepted;) {
    const { events, lessons } = attempt(quirks);
    try {
      for await (const event of events) {
        if (!accepted) {
          accepted = true;
          remember(memory, tried, quirks);
          for (const { warning } of tried) if (warning) yield { type: 'warning', ...warning };
        }
        yield event;
      }
      return;
    } catch (error) {
      const lesson = !accepted && isRefusal(error) && lessons.find((candidate) => candidate.applies(error));
      if (!lesson || tried.some(({ quirk }) => quirk === lesson.quirk)) throw error;
      tried.push(lesson);
      quirks[lesson.quirk] = !quirks[lesson.quirk];
    }
  }
}

/** Remembered for one level only: a model that refuses `none` still takes `high`. */
export function effortLesson(effort: Effort, applies: Lesson['applies']): Lesson {
  const title = `This model does not take the reasoning effort “${effort}”, so it uses its own default.`;
  return { quirk: `no-effort:${effort}`, applies, warning: { title } };
}

export function effortToSend(effort: Effort, quirks: Quirks): Exclude<Effort, 'auto'> | undefined {
  return effort === 'auto' || quirks[`no-effort:${effort}`] ? undefined : effort;
}

// Local servers answer 500 when a chat template refuses the request.
function isRefusal(error: unknown): error is ServerFailure {
  return error instanceof ServerFailure && [400, 404, 422, 500].includes(error.status ?? 0);
}

function recall(memory: QuirkMemory): Quirks {
  const stored = memory.read();
  return isObject(stored) ? Object.fromEntries(Object.entries(stored).filter(([, holds]) => holds === true)) : {};
}

function remember(memory: QuirkMemory, lessons: Lesson[], quirks: Quirks): void {
  // Stale reasoning is a fact about one chat, not about the server.
  const lasting = lessons.filter(({ quirk }) => quirk !== 'stale-reasoning');
  if (lasting.length === 0) return;
  memory.write({ ...recall(memory), ...Object.fromEntries(lasting.map(({ quirk }) => [quirk, quirks[quirk]])) });
}
