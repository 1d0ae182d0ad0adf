import type { Observation } from '../../../shared/tool-usage';
import { hasFailed, hasSucceeded, stepsAmong, type Attempt, type ChatSource } from './attempts';
import { areAlike, failureKeyOf, isCommand, targetOf } from './likeness';

/** How many calls after a failure a success may come. */
const RECOVERY_REACH = 30;
const LONGEST_SEQUENCE = 5;
const EXAMPLES = 3;
const MOST_OF_A_KIND = 8;
const LEAST_TIMES: Record<Observation['kind'], number> = { 'repeated-failure': 2, recovery: 1, sequence: 3 };

export interface Example {
  /** For a recovery, its failures and then the success. */
  attempts: Attempt[];
  /** The other calls between a recovery's last failure and its success. */
  between?: Attempt[];
}

export interface Pattern {
  kind: Observation['kind'];
  key: string;
  tools: string[];
  times: number;
  chats: Set<ChatSource>;
  /** The first few. */
  examples: Example[];
}

/** Counts patterns turn by turn, and keeps only a few examples of each. */
export class Patterns {
  private readonly seen = new Map<string, Pattern>();

  addTurn(turn: Attempt[]): void {
    const failures = turn.filter(hasFailed);
    // Twins within a step count once, since the model had not yet seen the failure.
    for (const failure of new Map(failures.map((each) => [each.step + failureKeyOf(each), each])).values()) {
      this.count('repeated-failure', failureKeyOf(failure), [failure.call.tool], { attempts: [failure] });
    }
    for (const recovery of recoveriesIn(turn)) {
      const first = recovery.attempts[0]!;
      this.count('recovery', failureKeyOf(first), [first.call.tool], recovery);
    }
    for (const attempts of sequencesIn(turn)) {
      const tools = attempts.map(({ call }) => call.tool);
      this.count('sequence', JSON.stringify(tools), tools, { attempts });
    }
  }

  /** By kind, the most frequent first. */
  strongest(): { patterns: Pattern[]; leftOut: number } {
    const frequent = [...this.seen.values()]
      .filter(({ kind, times }) => times >= LEAST_TIMES[kind])
      .sort((a, b) => b.times - a.times || b.tools.length - a.tools.length);
    const ofKind = (wanted: Pattern['kind']) => frequent.filter(({ kind }) => kind === wanted);
    const kinds = [ofKind('repeated-failure'), ofKind('recovery'), withoutParts(ofKind('sequence'))];
    const patterns = kinds.flatMap((list) => list.slice(0, MOST_OF_A_KIND));
    return { patterns, leftOut: kinds.flat().length - patterns.length };
  }

  private count(kind: Pattern['kind'], key: string, tools: string[], example: Example): void {
    const pattern: Pattern = this.seen.get(kind + key) ?? {
      kind,
      key,
      tools,
      times: 0,
      chats: new Set(),
      examples: [],
    };
    this.seen.set(kind + key, pattern);
    pattern.times++;
    pattern.chats.add(example.attempts[0]!.chat);
    if (pattern.examples.length < EXAMPLES) pattern.examples.push(example);
  }
}

/** Each success that failures of its tool led up to. One with the very same target outranks an earlier, similar one. */
function recoveriesIn(turn: Attempt[]): Example[] {
  const bySuccess = new Map<Attempt, Example>();
  for (const [position, failure] of turn.entries()) {
    if (!hasFailed(failure)) continue;
    const later = turn.slice(position + 1, position + 1 + RECOVERY_REACH);
    const successes = later.filter(
      (each) => hasSucceeded(each) && each.call.tool === failure.call.tool && each.step > failure.step,
    );
    const target = targetOf(failure);
    const success =
      successes.find((each) => target && targetOf(each) === target) ??
      successes.find((each) => areAlike(targetOf(each), target)) ??
      // One tool runs every command, so the next success there says nothing.
      successes.find((each) => each.step === failure.step + 1 && !isCommand(each));
    if (!success) continue;
    const earlier = bySuccess.get(success)?.attempts.slice(0, -1) ?? [];
    bySuccess.set(success, {
      attempts: [...earlier, failure, success],
      between: later.slice(0, later.indexOf(success)),
    });
  }
  return [...bySuccess.values()];
}

/** Every stretch of successful calls to different tools. Several calls in a row to one tool count as one. */
function* sequencesIn(turn: Attempt[]): Generator<Attempt[]> {
  let stretch: Attempt[] = [];
  for (const attempt of turn) {
    if (!hasSucceeded(attempt)) stretch = [];
    else if (stretch.at(-1)?.call.tool !== attempt.call.tool) {
      const sinceSameTool = stretch.slice(stretch.findLastIndex(({ call }) => call.tool === attempt.call.tool) + 1);
      stretch = [...sinceSameTool, attempt].slice(-LONGEST_SEQUENCE);
      for (let start = 0; start < stretch.length - 1; start++) yield stretch.slice(start);
    }
  }
}

/** Drops a sequence whose tools are all in one that is at least as frequent: a part of it, or the same loop entered elsewhere. */
function withoutParts(sorted: Pattern[]): Pattern[] {
  const kept: Pattern[] = [];
  for (const pattern of sorted) {
    if (!kept.some(({ tools }) => pattern.tools.every((tool) => tools.includes(tool)))) kept.push(pattern);
  }
  return kept;
}

/** Whether the model met this trouble in more than one step. A single slip that it mended is everyday work. */
export function isPersistent({ kind, examples }: Pattern): boolean {
  if (kind !== 'recovery') return kind === 'repeated-failure';
  return examples.some(({ attempts }) => stepsAmong(attempts.filter(hasFailed)) > 1);
}
