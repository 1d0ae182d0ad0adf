import * as z from 'zod';
import { estimateTokens } from '../../../shared/tokens';
import { lackOfRoom } from '../../core/agent/full-reads';
import { resultCap } from '../../core/agent/stored-results';
import type { Turn } from '../../core/agent/turn';
import { Serial } from '../../core/serial';
import { oneLine } from '../../core/text';
import { READ_RESULT, type Tool, type ToolOutput } from '../../core/tool';
import { excerptAround, pageOf, quote } from './excerpts';
import { findSnapshot, listSnapshots, type Snapshot } from './snapshots';

const MOST_LISTED = 20;

/** Zod's integers end at 2^53, and a limit of any size only means "as much as fits". */
const wholeNumber = (least: number, error: string) =>
  z.number({ error }).min(least, { error }).refine(Number.isInteger, { error });

const ref = z.string({ error: 'Give a ref from context_list_results, such as result-12-0a1b2c3d.' }).trim();
const offset = wholeNumber(0, 'offset is a whole number of characters, from 0. Leave it out, or give a nextOffset.');
const limit = wholeNumber(
  1,
  'limit is a length in characters, from 1, and not an end offset. Leave it out for a full page.',
);

const listSchema = z.object({ offset: z.int().min(0).optional() });
const readSchema = z.object({
  ref,
  offset: offset.optional().describe('In characters'),
  limit: limit.optional().describe('A length in characters'),
  full: z.boolean().optional().describe('All of it, if the context has room. Not with offset or limit'),
});
const searchSchema = z.object({ ref, query: z.string().min(1).max(1000), offset: offset.optional() });

interface Reader {
  turn: Turn;
  cap: number;
}

export function resultTools(): Tool[] {
  // In the order of the calls, so that the first gets the room if there is not enough for all.
  const reads = new Serial();
  const tool = <Input>(
    spec: Pick<Tool<Input>, 'name' | 'description' | 'schema'>,
    titleOf: (input: Input) => string,
    run: (input: Input, reader: Reader) => Promise<ToolOutput>,
  ): Tool<Input> => ({
    ...spec,
    specialty: 'results',
    needs: 'file',
    effect: 'read',
    prepare: async (input) => ({
      title: titleOf(input),
      async run({ turn }) {
        if (!turn) throw new Error('Only the agent reads stored results. A call’s details show all of its result.');
        const cap = resultCap(await turn.capabilities(), turn.model.limits);
        return { ...(await reads.run(() => run(input, { turn, cap }))), isSized: true };
      },
    }),
  });
  return [
    tool(
      {
        name: 'context/list_results',
        description: 'List this chat’s stored tool results, newest first.',
        schema: listSchema,
      },
      () => 'List stored results',
      list,
    ),
    tool(
      {
        name: READ_RESULT,
        description: 'Read a page of a stored tool result, as it was then. Follow nextOffset only if you need more.',
        schema: readSchema,
      },
      (input) => `Read ${oneLine(input.ref, 40)}`,
      read,
    ),
    tool(
      {
        name: 'context/search_result',
        description: 'Find the next match of a case-sensitive literal in a stored tool result.',
        schema: searchSchema,
      },
      (input) => `Search ${oneLine(input.ref, 40)} for “${oneLine(input.query, 60)}”`,
      search,
    ),
  ];
}

async function list({ offset = 0 }: z.infer<typeof listSchema>, { turn, cap }: Reader): Promise<ToolOutput> {
  const all = await listSnapshots(turn);
  let room = cap;
  const shown = all.slice(offset, offset + MOST_LISTED).filter((line) => (room -= estimateTokens(line) + 1) >= 0);
  const next = offset + shown.length;
  const about = JSON.stringify({ total: all.length, nextOffset: next < all.length ? next : null });
  return { content: [about, ...shown].join('\n'), summary: `${all.length} stored` };
}

async function read(input: z.infer<typeof readSchema>, { turn, cap }: Reader): Promise<ToolOutput> {
  const { offset = 0, limit = Infinity, full } = input;
  if (full && (input.offset !== undefined || input.limit !== undefined)) {
    throw new Error('full cannot go with offset or limit. Leave out either full, or both of those.');
  }
  const snapshot = await findSnapshot(turn, input.ref);
  const { text } = snapshot;
  assertWithin(snapshot, offset);
  const { start, end } = full ? { start: 0, end: text.length } : pageOf(text, offset, limit, cap);
  const content = quote(snapshot, { start, end }, { nextOffset: end < text.length ? end : null });
  const problem =
    full && estimateTokens(text) > cap && lackOfRoom(turn, await turn.capabilities(), estimateTokens(content));
  if (problem) throw new Error(problem);
  return { content, summary: `characters ${start}-${end} of ${text.length}` };
}

async function search(input: z.infer<typeof searchSchema>, { turn, cap }: Reader): Promise<ToolOutput> {
  const { query, offset = 0 } = input;
  const snapshot = await findSnapshot(turn, input.ref);
  const { text, reference, digest } = snapshot;
  assertWithin(snapshot, offset);
  const start = text.indexOf(query.toWellFormed(), offset);
  if (start < 0) {
    const content = JSON.stringify({ ref: reference, sha256: digest, match: null, nextOffset: null });
    return { content, summary: 'no match' };
  }
  const match = { start, end: start + query.length };
  // Just past its start, since the next match may overlap this one.
  const nextOffset = start + 1 < text.length ? start + 1 : null;
  return {
    content: quote(snapshot, excerptAround(text, match, cap), { match, nextOffset }),
    summary: `found at ${start}`,
  };
}

function assertWithin({ text }: Snapshot, offset: number): void {
  if (offset < text.length) return;
  throw new Error(`offset ${offset} is past the end: this result has ${text.length} characters. Give a smaller one.`);
}
