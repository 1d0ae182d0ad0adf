import { counted } from '../../../shared/amounts';
import type { Observation } from '../../../shared/tool-usage';
import { hasFailed, type Attempt } from './attempts';
import { argumentChanges, ends, type Excerpts } from './excerpts';
import type { Example, Pattern } from './patterns';

const HEADINGS: Record<Observation['kind'], string> = {
  'repeated-failure': 'Repeated failure',
  recovery: 'Possible recovery',
  sequence: 'Recurring sequence',
};

const MOST_BETWEEN = 5;

/** How much of a pattern to show. */
export interface Depth {
  examples: number;
  /** Of each attempt's arguments, and of its result. */
  characters: number;
}

export async function observationOf(pattern: Pattern, excerpts: Excerpts): Promise<Observation> {
  const { kind, tools, times, chats, examples } = pattern;
  const subject = tools.map((tool) => excerpts.label(tool)).join(' → ');
  const often = (times === 1 ? 'once' : `${times} times`) + (chats.size > 1 ? ` in ${chats.size} chats` : '');
  if (kind === 'sequence') return { kind, subject, finding: `Ran in this order ${often}.` };
  const { cause } = await excerpts.of(examples[0]!.attempts[0]!);
  const what = kind === 'recovery' ? `A later call succeeded ${often}, after` : `Failed ${often}, first with`;
  return { kind, subject, finding: `${what}: ${cause || '(no message)'}` };
}

export async function describePattern(pattern: Pattern, excerpts: Excerpts, depth: Depth): Promise<string> {
  const { kind, subject, finding } = await observationOf(pattern, excerpts);
  const examples = await Promise.all(
    pattern.examples.slice(0, depth.examples).map(async (example) => {
      const lines = await (kind === 'sequence' ? sequenceLines : failureLines)(example, excerpts, depth);
      return [`  In the chat “${excerpts.label(example.attempts[0]!.chat.title)}”`, ...lines].join('\n    ');
    }),
  );
  return [`${HEADINGS[kind]}: ${subject}\n${finding}`, ...examples].join('\n\n');
}

function sequenceLines({ attempts }: Example, excerpts: Excerpts, { characters }: Depth): Promise<string[]> {
  return Promise.all(attempts.map((attempt) => briefLine(attempt, excerpts, characters / 4)));
}

async function failureLines({ attempts, between }: Example, excerpts: Excerpts, depth: Depth): Promise<string[]> {
  const failures = attempts.filter(hasFailed);
  const [first, last] = [failures[0]!, failures.at(-1)!];
  const lines = await attemptLines(first, excerpts, depth.characters);
  if (failures.length > 2) lines.push(`(${counted(failures.length - 2, 'more failed attempt')})`);
  if (last !== first) lines.push(...(await attemptLines(last, excerpts, depth.characters)));
  if (!between) return lines;

  for (const other of between.slice(0, MOST_BETWEEN)) lines.push(await briefLine(other, excerpts, 100));
  if (between.length > MOST_BETWEEN) lines.push(`(${counted(between.length - MOST_BETWEEN, 'more call')})`);
  const success = attempts.at(-1)!;
  const changes = argumentChanges((await excerpts.of(last)).arguments, (await excerpts.of(success)).arguments);
  return [
    ...lines,
    ...(await attemptLines(success, excerpts, depth.characters / 2)),
    changes.length > 0 ? 'Arguments that changed:' : 'No argument changed, unless it is a hidden one.',
    ...changes.map((change) => `  ${change}`),
  ];
}

async function attemptLines(attempt: Attempt, excerpts: Excerpts, characters: number): Promise<string[]> {
  const { tool, arguments: input, result } = await excerpts.of(attempt);
  // The bar keeps a tool's output from passing for a line of the report.
  const quoted = ends(result.trim(), characters).split('\n');
  return [
    referenceTo(attempt, tool),
    `  Arguments: ${flat(ends(input, characters))}`,
    ...quoted.map((line) => `  | ${line}`),
  ];
}

async function briefLine(attempt: Attempt, excerpts: Excerpts, characters: number): Promise<string> {
  const { tool, arguments: input } = await excerpts.of(attempt);
  return `${referenceTo(attempt, tool)}: ${flat(ends(input, characters))}`;
}

function referenceTo({ call, end }: Attempt, tool: string): string {
  const time = new Date(call.at).toJSON()?.replace(/\.\d+/, '') ?? 'time unknown';
  return `Row ${call.row + 1}, ${time}, ${tool}, ${end.outcome}`;
}

function flat(text: string): string {
  return text.replaceAll('\n', ' ');
}
