import * as z from 'zod';
import type { AgentCardData } from '../../../shared/agents';
import { messageOf } from '../../../shared/errors';
import { runOwnCall } from '../../core/agent/calls';
import type { GateContext } from '../../core/agent/turn';
import type { Edits } from '../../core/edits/edits';
import { planChanges, type FileChange } from '../../core/edits/file-change';
import { proposeChanges } from '../../core/edits/propose';
import { oneLine } from '../../core/text';
import type { PreparedCall, Tool, ToolContext } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import { MAX_EDIT_BYTES, readTextFile } from '../../core/workspace/text-file';
import type { NamedBytes } from './piece';

const MOST_FILES = 100;
/** Absolute, on a drive or a scheme, climbing, or with characters that hide what it is. */
const UNSAFE_NAME = /^[\\/~]|:|(^|[\\/])\.\.([\\/]|$)|[\p{Cc}\p{Cf}]/u;

export interface Review {
  returned: NonNullable<AgentCardData['returned']>;
  /** For the model. It quotes the agent's names and text. */
  report: string;
  changeId?: string;
}

/** Keeps every file with the chat, and then offers those that can be written as one change, which always asks. */
export async function reviewFiles(
  edits: Edits,
  label: string,
  files: NamedBytes[],
  context: ToolContext,
  gate: GateContext | undefined,
): Promise<Review> {
  const cautions = new Set([`These files come from ${label}.`]);
  const reach = { scope: context.scope, caution: (reason: string) => void cautions.add(reason) };
  const returned: Review['returned'] = [];
  const changes: FileChange[] = [];
  const taken = files.slice(0, MOST_FILES);
  for (const file of taken) {
    const kept = {
      name: oneLine(file.name.replace(/\p{Cf}/gu, '\uFFFD'), 200),
      blob: await context.blobs.put(file.bytes),
    };
    try {
      if (file !== taken.findLast(({ name }) => name === file.name)) throw new Error('A later file has its name.');
      const change = await changeFor(edits, file, reach);
      await planChanges(edits.workspace, [change]);
      if (changes.some((other) => other.file.uri === change.file.uri)) throw new Error('It came twice.');
      changes.push(change);
      returned.push(kept);
    } catch (error) {
      returned.push({ ...kept, problem: oneLine(messageOf(error), 200) });
    }
  }
  const lines = returned.flatMap(({ name, problem }) => (problem ? `${name} was not written. ${problem}` : []));
  if (files.length > MOST_FILES) lines.push(`Only the first ${MOST_FILES} of ${files.length} files were taken.`);
  const result = changes.length > 0 ? await offer(edits, changes, [...cautions].join(' '), context, gate) : undefined;
  const report = [`Returned files: ${returned.map(({ name }) => name).join(', ')}`, ...lines, result?.content];
  return { returned, report: report.filter(Boolean).join('\n'), changeId: result?.changeId };
}

async function changeFor(
  { workspace }: Edits,
  { name, bytes }: NamedBytes,
  reach: Pick<ToolContext, 'scope' | 'caution'>,
): Promise<FileChange> {
  if (UNSAFE_NAME.test(name)) throw new Error('Its name is not a plain path within the workspace.');
  const text = textIn(bytes);
  if (text === undefined) throw new Error('It is not text, so it has no diff to review.');
  const file = await reachPath(workspace, reach, `0:${name}`, 'write');
  const before = await readTextFile(workspace, file, MAX_EDIT_BYTES);
  if (before?.text === text) throw new Error('The workspace already has this text.');
  return { action: 'write', file, before, text };
}

async function offer(
  edits: Edits,
  changes: FileChange[],
  caution: string,
  context: ToolContext,
  gate: GateContext | undefined,
): Promise<{ content: string; changeId?: string }> {
  const tool: Tool = {
    name: 'review/apply_returned_files',
    description: 'Write the files that a remote agent returned.',
    schema: z.object({}),
    effect: 'write',
    async prepare(_, own) {
      own.caution(caution);
      return unseen(await proposeChanges(edits, changes, own));
    },
  };
  if (gate) return { content: (await runOwnCall(gate, tool, {}, { automatic: true })).content };
  // A call by hand can start no other, so it asks on its own card.
  try {
    const { title, card, run } = await proposeChanges(edits, changes, context);
    const { allowed, review } = await context.ask({ title, card, caution });
    return allowed ? await run(context, review) : { content: 'The user rejected these files.' };
  } catch (error) {
    return { content: `They were not written. ${messageOf(error)}` };
  }
}

/** The model did not write these files, so it must read one before it may overwrite it. */
function unseen(call: PreparedCall): PreparedCall {
  return {
    ...call,
    amend: async (...change) => unseen(await call.amend!(...change)),
    async run(...given) {
      const output = await call.run(...given);
      return {
        ...output,
        versions: Object.fromEntries(Object.keys(output.versions ?? {}).map((uri) => [uri, 'unseen'])),
      };
    },
  };
}

function textIn(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
