import * as z from 'zod';
import type { ExtensionToolCardData } from '../../../../shared/contract/extensions';
import { unlessAborted } from '../../../core/abort';
import { BadArguments } from '../../../core/agent/tool-arguments';
import { clipped } from '../../../core/text';
import type { Tool, ToolContext, ToolOutput } from '../../../core/tool';
import { markUntrusted } from '../../../core/untrusted';
import { thrownFailure } from './failure';
import type { Offer } from './provenance';
import { failedOutput, outputOf, type ToolResult } from './result';

type Input = Record<string, unknown>;

export type Invoke = (name: string, input: Input, signal: AbortSignal) => Promise<ToolResult>;

/** VS Code may put a question of its own to the user within this time. */
const DEADLINE_MS = 600_000;
const MOST_FIELDS = 12;
const FIELD_LENGTH = 300;

export function toolNameOf({ name }: { name: string }): string {
  return `extension/${name}`;
}

export function extensionTool(offer: Offer, invoke: Invoke): Tool<Input> {
  const { name, description, inputSchema, owner } = offer;
  const parameters = { type: 'object', ...inputSchema };
  const source = owner ? `the extension ${owner.id}` : 'a tool in VS Code';

  async function run(input: Input, { signal, blobs }: ToolContext): Promise<ToolOutput> {
    signal.throwIfAborted();
    let result: ToolResult;
    try {
      result = await unlessAborted(invoke(name, input, signal), signal);
    } catch (error) {
      if (signal.aborted) return abandoned(signal);
      if (!(error instanceof Error && error.name === 'Canceled')) return failedOutput(thrownFailure(error), source);
      const content = 'The user declined the call in VS Code’s own dialog, or the tool cancelled it.';
      return { outcome: 'denied', content, summary: 'Cancelled in VS Code' };
    }
    return outputOf(result, source, blobs);
  }

  return {
    name: toolNameOf(offer),
    description,
    schema: z.record(z.string(), z.unknown()),
    parameters,
    source: owner ? `extension:${owner.id.toLowerCase()}` : 'vscode.lm',
    specialty: owner?.id.toLowerCase() ?? 'vscode',
    effect: 'execute',
    async prepare(input) {
      await assertFits(input, parameters, source);
      const data = cardOf(input, owner && `${owner.name} (${owner.id})`);
      const card = { kind: 'extension-tool', data };
      return { title: `Run ${name}`, card, deadlineMs: DEADLINE_MS, run: (context) => run(input, context) };
    },
  };
}

/** VS Code stops waiting for a cancelled tool, so nobody knows how far it got. */
function abandoned({ reason }: AbortSignal): ToolOutput {
  // The deadline's own error says as much.
  if (!(reason instanceof Error && reason.name === 'AbortError')) throw reason;
  const content =
    'The call was cancelled while it ran. It may or may not have taken effect: check before you repeat it.';
  return { outcome: 'cancelled', content };
}

/** VS Code promises a tool an input that fits its schema, but checks none that comes from another extension. */
async function assertFits(input: Input, schema: object, source: string): Promise<void> {
  const { Validator } = await import('@cfworker/json-schema');
  let problems: string[];
  try {
    const { errors } = new Validator(structuredClone(schema), '7').validate(input);
    problems = errors.slice(0, 10).map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
  } catch {
    // A schema that cannot be used is no fault of the call, so the tool judges it.
    return;
  }
  if (problems.length === 0) return;
  const message = 'The arguments do not fit the tool. Correct them and call again.';
  throw new BadArguments(`${message}\n${markUntrusted(problems.join('\n'), source)}`, 'Invalid arguments');
}

function cardOf(input: Input, provider?: string): ExtensionToolCardData {
  const all = Object.entries(input).map(([name, value]): [string, string] => [
    name,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
  const cut = (text: string) => clipped(text, FIELD_LENGTH);
  return {
    provider,
    fields: all.slice(0, MOST_FIELDS).map(([name, text]) => [cut(name), cut(text)]),
    isShortened: all.length > MOST_FIELDS || all.flat().some((text) => text.length > FIELD_LENGTH),
  };
}
