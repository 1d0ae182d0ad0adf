import type { EventOf } from '../../../shared/events';
import { isObject, parseJson } from '../../core/json';
import { lastCharacters, visibleLine } from '../../core/readable-text';
import { HIDDEN, redact } from '../../core/redact';
import { redactBounded } from '../../core/redact-bounded';
import { clipped, head, oneLine } from '../../core/text';
import type { Attempt } from './attempts';

const MOST_CHANGES = 6;
const CHANGE_LENGTH = 120;
const ESCAPES = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g;

/** An attempt's text, redacted whole. It is cut only afterwards, since half a credential is no longer recognized. */
export interface Excerpt {
  tool: string;
  arguments: string;
  result: string;
  cause: string;
}

export class Excerpts {
  private readonly read = new Map<Attempt, Promise<Excerpt>>();

  constructor(private readonly secrets: string[]) {}

  of(attempt: Attempt): Promise<Excerpt> {
    if (!this.read.has(attempt)) this.read.set(attempt, this.load(attempt));
    return this.read.get(attempt)!;
  }

  /** For a name or a title. One that was cut before it got here loses its last word, which may begin a credential. */
  label(text: string, length: number = 100): string {
    return oneLine(this.clean(text.replace(/\S*…( \(fork\))?$/, '…$1')), length);
  }

  private async load({ chat, call, end }: Attempt): Promise<Excerpt> {
    const [whole, { content, summary }] = await Promise.all([
      chat.log.restore(call) as Promise<EventOf<'call'>>,
      chat.log.restore(end) as Promise<EventOf<'call-ended'>>,
    ]);
    const result = this.clean(content);
    // A summary has lost the line ends by which some credentials are known.
    const cause = summary && !result.includes(HIDDEN) ? this.label(summary, 160) : oneLine(result, 160);
    return { tool: this.label(call.tool), arguments: this.cleanJson(whole.arguments), result, cause };
  }

  /** Strings are redacted as they read, since an escape such as `\n` hides where a credential begins. */
  private cleanJson(text: string): string {
    try {
      return this.clean(
        JSON.stringify(JSON.parse(text), (_, each) => (typeof each === 'string' ? this.clean(each) : each)),
      );
    } catch {
      // Malformed, or nested too deeply.
      return this.clean(text.replace(ESCAPES, (escape) => JSON.parse(`"${escape}"`)));
    }
  }

  private clean(text: string): string {
    const { secrets: known } = this;
    // The first pass takes JSON apart, and the second sees each value beside its name.
    return redact(redactBounded(visible(text), { known, maxCharacters: Infinity }), known);
  }
}

/** Without colours and invisible characters, which could split a credential or reorder the report. */
function visible(text: string): string {
  const lines = text.replace(/\p{Cf}/gu, '').split(/[\n\u0085\u2028\u2029]/);
  return lines.map(visibleLine).join('\n');
}

/** The start and the end of a text, since a command's error comes last. */
export function ends(text: string, length: number): string {
  if (text.length <= length) return text;
  const [start, end] = [head(text, length / 2), lastCharacters(text, length / 2)];
  return `${start} [… ${text.length - start.length - end.length} characters left out …] ${end}`;
}

/** One line for each argument that differs between two calls. */
export function argumentChanges(before: string, after: string): string[] {
  const [old, now] = [parseJson(before), parseJson(after)];
  if (!isObject(old) || !isObject(now)) return before === after ? [] : ['The arguments were written anew.'];
  const valueIn = (values: object, name: string) =>
    Object.hasOwn(values, name) ? JSON.stringify(Reflect.get(values, name)) : '(absent)';
  const changes = Object.keys({ ...old, ...now }).flatMap((name) => {
    const [from, to] = [valueIn(old, name), valueIn(now, name)];
    return from === to ? [] : [`${oneLine(name, 40)}: ${fromDifference(from, to)} → ${fromDifference(to, from)}`];
  });
  const more = changes.length - MOST_CHANGES;
  return more > 0 ? [...changes.slice(0, MOST_CHANGES), `and ${more} more`] : changes;
}

/** A long value from just before the place where it departs from the other. */
function fromDifference(value: string, other: string): string {
  let same = 0;
  while (same < value.length && value[same] === other[same]) same++;
  const shown = same < CHANGE_LENGTH / 2 ? value : `…${lastCharacters(value, value.length - same + 20)}`;
  return clipped(shown, CHANGE_LENGTH);
}
