import type { Progress, Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Card } from '../../../../shared/cards';
import type { McpCardData } from '../../../../shared/mcp';
import { Serial } from '../../../core/serial';
import { clipped, head, oneLine } from '../../../core/text';
import type { Tool, ToolContext, ToolOutput } from '../../../core/tool';
import { markUntrusted } from '../../../core/untrusted';
import type { Target } from '../config/resolve';
import { NeedsCredential } from '../connection/port';
import type { Link } from '../link';
import { elicit } from './elicit';
import { readResult } from './result';

type Input = Record<string, unknown>;

interface Call {
  link: Link;
  target: Target;
  name: string;
  input: Input;
  onProgress(progress: Progress): void;
}

const DEADLINE_MS = 600_000;
const DESCRIPTION_CHARACTERS = 2000;
const SHOWN_ARGUMENTS = 20;
const SHOWN_CHARACTERS = 3000;
const STOPPED = 'The call was stopped, and the server was told. It may have done some or all of the work.';

const schema = z.record(z.string(), z.unknown());

export function toTool(link: Link, target: Target, listed: ListedTool): Tool<Input> {
  const server = link.entry.name;
  return {
    name: `mcp/${server}/${listed.name}`,
    description: head(listed.description ?? listed.title ?? listed.name, DESCRIPTION_CHARACTERS),
    schema,
    parameters: listed.inputSchema,
    source: target.source,
    specialty: server,
    // A hint that it only reads is the server's own word.
    effect: 'execute',
    async prepare(input) {
      const data = { server, endpoint: oneLine(target.endpoint, 1000), ...shownArguments(input) };
      return {
        title: `${server}: ${oneLine(listed.name, 100)}`,
        card: cardOf(data),
        deadlineMs: DEADLINE_MS,
        async run(context) {
          const onProgress = (progress: Progress) =>
            context.show({ card: cardOf({ ...data, progress: inWords(progress) }) });
          const { pictures, ...output } = await call({ link, target, name: listed.name, input, onProgress }, context);
          return { ...output, card: cardOf({ ...data, images: pictures }) };
        },
      };
    },
  };
}

async function call(
  { link, target, name, input, onProgress }: Call,
  context: ToolContext,
): Promise<ToolOutput & { pictures?: string[] }> {
  const { session, entry } = link;
  if (session?.target.source !== target.source)
    throw new Error(`The MCP server ${entry.name} is no longer connected, so this call did not run.`);
  const origin = `the MCP server ${entry.name}`;
  const questions = new Serial();
  try {
    const result = await session.connection.callTool(name, input, {
      signal: context.signal,
      onProgress,
      onElicit: (request, withdrawn) =>
        questions.run(async () => (withdrawn.aborted ? { action: 'cancel' } : elicit(entry.name, request, context))),
    });
    return await readResult(result, origin, context.blobs);
  } catch (error) {
    if (context.signal.aborted) return { outcome: 'cancelled', content: STOPPED };
    const cause = link.causeOf(error);
    const needsUser = error instanceof NeedsCredential;
    if (needsUser) link.report(error, session);
    const advice = needsUser ? '\nOnly the user can mend this, with /mcp.' : '';
    return { outcome: 'failed', content: markUntrusted(cause, origin) + advice, summary: oneLine(cause, 200) };
  } finally {
    // A question cannot be taken back, so its row must not end under the user's hands.
    await questions.run(async () => {});
  }
}

function inWords({ progress, total, message = '' }: Progress): string {
  const amount = total ? `${Math.round(Math.min(progress / total, 1) * 100)}%` : message ? '' : `Step ${progress}`;
  return oneLine(`${amount} ${message}`, 200);
}

/** Every argument gets its share, so that a long one cannot push another out of sight. */
function shownArguments(input: Input): Pick<McpCardData, 'arguments' | 'isCut'> {
  const all = Object.entries(input);
  const share = Math.floor(SHOWN_CHARACTERS / Math.min(all.length, SHOWN_ARGUMENTS));
  let isCut = all.length > SHOWN_ARGUMENTS;
  const shown = all.slice(0, SHOWN_ARGUMENTS).map(([name, value]): [string, string] => {
    const text = typeof value === 'string' && value !== '' ? value : JSON.stringify(value);
    isCut ||= text.length > share;
    return [oneLine(name, 60), clipped(text, share)];
  });
  return { arguments: shown, isCut };
}

function cardOf(data: McpCardData): Card {
  return { kind: 'mcp', data };
}
