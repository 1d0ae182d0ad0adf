import type { Origin } from '../../../shared/events';
import { unlessAborted } from '../abort';
import type { ContextItem } from '../context-source';
import { sha256 } from '../hash';
import type { ModelRequest } from '../model';
import { SYSTEM_KEY } from './conversation';
import { messageFor } from './entries';
import { groupsContext, offerMentioned } from './finding-tools';
import { withholdWhatDoesNotFit } from './full-reads';
import { withImages } from './images';
import { offeredSpecs, offeredTools, projectionOf } from './offered-tools';
import { promptSizeOf, type Toolbox } from './prompt-size';
import { CONTINUE, systemPromptFor } from './prompts';
import { fillQuotes } from './quotes';
import { offerRelevant } from './relevant-tools';
import type { Capabilities, Turn } from './turn';

type Item = ContextItem & { isLite?: boolean };

let lastPrefix: { text: string; digest: Promise<string> } | undefined;

/** Records whatever context is new, then projects the request from the log. */
export async function buildRequest(turn: Turn): Promise<{ request: ModelRequest; origin: Origin }> {
  const { conversation, model } = turn;
  const capabilities = await turn.capabilities();
  const items = await collectContext(turn, capabilities);
  const waiting = recordContext(turn, capabilities, items);
  await capabilities.lifecycle?.(turn, 'request');
  // A note can name a tool, and a tool can be what a note waits for.
  offerMentioned(turn, capabilities);
  await offerRelevant(turn, capabilities);
  recordContext(turn, capabilities, waiting);
  await withholdWhatDoesNotFit(turn, capabilities);

  const { system, checkpoint } = conversation;
  const tools = offeredSpecs(turn.log.state, capabilities);
  const projection = projectionOf(capabilities);
  const { entries, withdrawn } = await fillQuotes(conversation.sent, capabilities);
  // Whatever can change the start of a request, and so void signed reasoning.
  const prefix = [system, tools, checkpoint?.row, ...(projection.wholeResults ? ['whole results'] : []), ...withdrawn];
  const origin = { ...model.identity, prefix: await digestOf(JSON.stringify(prefix)) };
  const messages = await withImages(
    entries.map((entry) => messageFor(entry, origin, projection)),
    turn.log.blobs,
  );
  return { request: { system, tools, messages, effort: model.effort }, origin };
}

/** Most steps have the prefix of the step before. */
async function digestOf(prefix: string): Promise<string> {
  if (lastPrefix?.text !== prefix) lastPrefix = { text: prefix, digest: sha256(prefix) };
  return (await lastPrefix.digest).slice(0, 16);
}

/** Returns the items that wait for a tool. */
function recordContext(turn: Turn, toolbox: Toolbox, items: Item[]): Item[] {
  const offered = promptSizeOf(toolbox) === 'lite' ? offeredTools(turn.log.state, toolbox) : undefined;
  const waiting: Item[] = [];
  for (const given of items) {
    const { warning, explains, ...item } = given;
    const { known, isLite } = turn.conversation;
    const last = item.key === undefined ? undefined : known.get(item.key);
    const changesKind = item.key === SYSTEM_KEY && isLite !== Boolean(item.isLite);
    if (!item.text.trim() || (last === item.text && !changesKind)) continue;
    if (offered && explains && last === undefined && !offered.some(({ name }) => name.startsWith(explains))) {
      waiting.push(given);
      continue;
    }
    turn.record({ type: 'context', ...item });
    if (warning) turn.notify({ level: 'warning', title: warning });
  }
  return waiting;
}

async function collectContext(
  { chatId, log, conversation, model, signal }: Turn,
  capabilities: Capabilities,
): Promise<Item[]> {
  const { attachments, files } = conversation;
  const isLite = promptSizeOf(capabilities) === 'lite';
  const query = {
    chatId,
    scope: log.state.selection.scope,
    hasTools: capabilities.tools.length > 0,
    isLite,
    attachments,
    files: [...files],
    question: conversation.openQuestion,
    contextFrom: log.state.contextFrom,
    limits: model.limits,
    knownKeys: conversation.keysUnder(isLite),
    signal,
  };
  const items = await unlessAborted(Promise.all(capabilities.contextSources.map((source) => source(query))), signal);
  return [
    { key: SYSTEM_KEY, text: systemPromptFor(capabilities), ...(isLite && { isLite }) },
    ...groupsContext(capabilities, query.knownKeys),
    ...items.flat(),
    ...(conversation.endsWithAnswer ? [{ text: CONTINUE }] : []),
  ];
}
