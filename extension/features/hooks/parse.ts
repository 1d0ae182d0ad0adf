import * as z from 'zod';
import type { HookComponent } from '../../../shared/contract/hooks';
import { hook, hookFile, MOST_HOOKS, type Hook } from '../../../shared/hooks';
import { sha256 } from '../../core/hash';
import { isObject } from '../../core/json';
import { parseJsonc } from '../../core/jsonc';
import { oneLine } from '../../core/text';
import { decodeMarked } from '../../core/workspace/encoding';
import { normalizeLineEndings } from '../../core/workspace/lines';

export type Content = Pick<HookComponent, 'digest' | 'description' | 'hooks' | 'problems'>;

const MOST_BYTES = 256 * 1024;
const EVENTS = hook.options.map(({ shape }) => shape.on.value).join(', ');
const NATIVE = 'Outrigger never runs the command, HTTP, prompt, agent or MCP hooks of other agents.';

/** Each hook is checked on its own, so that a bad one leaves the rest. */
const envelope = hookFile.extend({ hooks: z.array(z.unknown()).max(MOST_HOOKS) });

export function assertSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new Error(`It is over the limit of ${MOST_BYTES / 1024} KiB.`);
}

/** Throws when none of it can be used. */
export async function parseHooks(bytes: Uint8Array): Promise<Content> {
  assertSize(bytes.length);
  const decoded = decodeMarked(bytes);
  if (decoded === undefined) throw new Error('It is neither UTF-8 nor UTF-16. Save it as UTF-8.');
  const text = normalizeLineEndings(decoded);
  const { description, hooks: given } = checkEnvelope(parseJsonc(text));
  const checked = given.map(checkHook);
  const hooks = checked.filter((each) => typeof each !== 'string');
  const problems = checked.filter((each) => typeof each === 'string');
  if (hooks.length === 0) return { description, hooks, problems: given.length > 0 ? problems : ['It has no hooks.'] };
  // A later release may understand a hook that this one skips, and the user has not seen that one.
  const shown = checked.map((each) => Number(typeof each !== 'string')).join('');
  return { description, hooks, problems, digest: await sha256(`${shown}\n${text}`) };
}

function checkEnvelope(value: unknown): z.infer<typeof envelope> {
  if (isObject(value) && isObject(value.hooks)) throw new Error(`"hooks" must be a list. ${NATIVE}`);
  if (isObject(value) && typeof value.version === 'number' && value.version > 1)
    throw new Error(`It has version ${value.version}, which needs a newer Outrigger.`);
  if (!isObject(value) || value.version !== 1)
    throw new Error('It must be one object, with "version": 1 and a list of "hooks".');
  const { data, error } = envelope.safeParse(value, { reportInput: true });
  if (error) throw new Error(causeOf(error, 'The file'));
  return data;
}

/** The hook, or why it is skipped. */
function checkHook(value: unknown, index: number): Hook | string {
  const { name, on } = isObject(value) ? value : {};
  const skipped = `Hook ${index + 1}${typeof name === 'string' ? `, “${oneLine(name, 60)}”,` : ''} is skipped.`;
  if (!hook.options.some(({ shape }) => shape.on.value === on)) return `${skipped} "on" must be one of ${EVENTS}.`;
  const { data, error } = hook.safeParse(value, { reportInput: true });
  if (error) return `${skipped} ${causeOf(error, `A ${String(on)} hook`)}`;
  const hasAction = ['context', 'metadata', 'notify', 'compact'].some((action) => action in data);
  return hasAction ? data : `${skipped} It has none of "context", "metadata", "notify" and "compact".`;
}

function causeOf({ issues }: z.ZodError, subject: string): string {
  // A misspelt name also makes the right one go missing.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
  const place = `"${oneLine(issue.path.join('.'), 80)}"`;
  if (issue.code === 'unrecognized_keys')
    return `${issue.path.length > 0 ? place : subject} cannot have "${oneLine(issue.keys.join('", "'), 120)}".`;
  return issue.input === undefined ? `${place} is missing.` : `${place}: ${issue.message}.`;
}
