import type { Summary } from '../../../shared/compaction';
import type { EventOf } from '../../../shared/events';
import { estimateTokens } from '../../../shared/tokens';
import { SYSTEM_KEY, type Conversation } from '../agent/conversation';
import { estimateRequest, projectionOf } from '../agent/offered-tools';
import type { Turn } from '../agent/turn';
import { fileKey } from '../context-source';
import type { Budgets } from './budgets';
import { readCheckpoint, VERSION, type Checkpoint, type Words } from './checkpoint';
import { chooseCut } from './cut';
import { collectFacts, fitFacts, noFacts } from './facts';
import { renderCheckpoint } from './render';
import { collectWords, fitWords } from './words';

const KEPT_FILES = 50;

/** All of a checkpoint that needs no model. */
export interface Draft {
  /** The estimate of the request as it is now. */
  before: number;
  /** The first row that stays as it is. */
  keepFrom: number;
  /** The event to record, and the estimate of the request after it. */
  finish(summary?: Summary, corrections?: Words[]): { event: EventOf<'checkpoint'>; after: number };
}

/** Undefined when nothing is old enough to go. What the user has just attached goes only if older messages free too little. */
export async function draftCheckpoint(turn: Turn, budgets: Budgets): Promise<Draft | undefined> {
  const sparing = await draftWith(turn, budgets, true);
  return sparing && sparing.finish().after + budgets.summary < budgets.trigger
    ? sparing
    : draftWith(turn, budgets, false);
}

async function draftWith(turn: Turn, budgets: Budgets, sparesAttachments: boolean): Promise<Draft | undefined> {
  const { conversation, log } = turn;
  const capabilities = await turn.capabilities();
  const keepFrom = chooseCut(conversation, budgets.tail, projectionOf(capabilities), sparesAttachments);
  if (keepFrom === undefined) return undefined;

  const dropped = conversation.events.slice(0, conversation.countBefore(keepFrom));
  const earlier = earlierCheckpoint(conversation);
  const facts = fitFacts(await collectFacts(earlier.facts, dropped, log), budgets.facts);
  const before = estimateRequest(conversation, log.state, capabilities);
  const files = [...conversation.files].slice(-KEPT_FILES);

  function finish(summary?: Summary, corrections: Words[] = []): ReturnType<Draft['finish']> {
    const said = [...earlier.words, ...collectWords(dropped), ...corrections].sort((a, b) => a.row - b.row);
    const words = fitWords(said, budgets.words);
    const wordsLeftOut = earlier.wordsLeftOut + said.length - words.length;
    const checkpoint: Checkpoint = { version: VERSION, words, wordsLeftOut, facts, summary };
    const place = { type: 'checkpoint', at: 0, row: log.state.rowCount, keepFrom: keepFrom!, files } as const;
    const event = { ...place, summary: renderCheckpoint(checkpoint) };
    const next = conversation.after(event);
    const after = estimateRequest(next, log.state, capabilities) + sentAgain(conversation, next);
    return { event: { ...event, details: JSON.stringify({ ...checkpoint, tokens: { before, after } }) }, after };
  }
  return { before, keepFrom, finish };
}

function earlierCheckpoint({ checkpoint }: Conversation): Pick<Checkpoint, 'words' | 'wordsLeftOut' | 'facts'> {
  // One that cannot be read still has its text, and the task is in that.
  const words: Words[] = checkpoint ? [{ row: 0, kind: 'request', text: checkpoint.summary }] : [];
  return readCheckpoint(checkpoint?.details) ?? { words, wordsLeftOut: 0, facts: noFacts() };
}

/** The tokens of the system prompt, the rules and the open question's files that `next` lacks. In a lite one, each note counts too. */
function sentAgain({ events, isLite }: Conversation, next: Conversation): number {
  const texts = new Map<string, string>();
  const keys = [SYSTEM_KEY, ...next.attachments.map(({ uri }) => fileKey(uri))];
  for (const event of events) {
    if (event.type !== 'context' || event.key === undefined || next.known.has(event.key)) continue;
    if (keys.includes(event.key) || event.label?.kind === 'rules' || (isLite && !event.label))
      texts.set(event.key, event.text);
  }
  return estimateTokens([...texts.values()].join(''));
}
