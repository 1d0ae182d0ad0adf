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
import { offeredSpecs, projectionOf } from './offered-tools';
import { CONTINUE, systemPrompt } from './prompts';
import { fillQuotes } from './quotes';
import type { Capabilities, Turn } from './turn';

let lastPrefix: { text: string; digest: Promise<string> } | undefined;

/** Records whatever context is new, then projects the request from the log. */
export async function buildRequest(turn: Turn): Promise<{ request: ModelRequest; origin: Origin }> {
  const { conversation, model } = turn;
  const capabilities = await turn.capabilities();
  for (const { warning, ...item } of await collectContext(turn, capabilities)) {
    const { key, text } = item;
    if (!text.trim() || (key !== undefined && conversation.known.get(key) === text)) continue;
    turn.record({ type: 'context', ...item });
    if (warning) turn.notify({ level: 'warning', title: warning });
  }

  offerMentioned(turn, capabilities.tools);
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

async function collectContext(
  { chatId, log, conversation, model, signal }: Turn,
  capabilities: Capabilities,
): Promise<ContextItem[]> {
  const { tools, contextSources, userInstructions } = capabilities;
  const { attachments, files, known } = conversation;
  const query = {
    chatId,
    scope: log.state.selection.scope,
    hasTools: tools.length > 0,
    attachments,
    files: [...files],
    question: conversation.openQuestion,
    contextFrom: log.state.contextFrom,
    limits: model.limits,
    knownKeys: [...known.keys()],
    signal,
  };
  const items = await unlessAborted(Promise.all(contextSources.map((source) => source(query))), signal);
  return [
    { key: SYSTEM_KEY, text: capabilities.systemPrompt ?? systemPrompt(query.hasTools, userInstructions) },
    ...groupsContext(tools, query.knownKeys),
    ...items.flat(),
    ...(conversation.endsWithAnswer ? [{ text: CONTINUE }] : []),
  ];
}
