import type { ContextLine, ContextReport, PartKind } from '../../../shared/contract/context';
import type { Selection } from '../../../shared/models';
import { estimateTokens } from '../../../shared/tokens';
import { Conversation } from '../../core/agent/conversation';
import { isNote, said, tokensOf, type Entry, type Projection } from '../../core/agent/entries';
import { estimateEnvelope, estimateSpecs, offeredTools, projectionOf } from '../../core/agent/offered-tools';
import { forModel, limitsIfKnown, promptSizeOf } from '../../core/agent/prompt-size';
import { systemPromptFor } from '../../core/agent/prompts';
import { fillQuotes } from '../../core/agent/quotes';
import { specOf } from '../../core/agent/tool-spec';
import type { Capabilities } from '../../core/agent/turn';
import type { ContextItem, ContextSource } from '../../core/context-source';
import { Failure } from '../../core/failure';
import type { ChatLog } from '../../core/log/chat-log';
import { replacedRows } from '../../core/log/log-state';
import type { ModelLimits } from '../../core/model';
import { oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';

export interface ReportParts {
  capabilities(): Capabilities | Promise<Capabilities>;
  /** Throws when the chat has no usable model. */
  limitsOf(selection: Selection): ModelLimits;
  /** Sources that can be asked outside a turn, since asking them changes nothing. */
  previewed?: ContextSource[];
}

interface Piece extends ContextLine {
  kind: PartKind;
  tokens: number;
  /** What a reference spares. */
  spared?: number;
}

const MOST_ITEMS = 50;
const NAME_LENGTH = 80;

/** Read from the log, so it is the same after a reload. */
export async function reportContext(chatId: string, log: ChatLog, parts: ReportParts): Promise<ContextReport> {
  const [conversation, all] = await Promise.all([Conversation.load(log), parts.capabilities()]);
  const { state } = log;
  const { checkpoint } = conversation;
  const limits = limitsIfKnown(parts.limitsOf, state.selection);
  const capabilities = forModel(all, state.selection, limits);
  const { tools } = capabilities;
  const { entries: sent } = await fillQuotes(conversation.sent, capabilities);
  const projection = projectionOf(capabilities);
  const offered = offeredTools(state, capabilities);

  const reply = sent.findLastIndex(
    (entry) => entry.role === 'assistant' && (entry.row ?? entry.calls[0]?.row ?? -1) > (checkpoint?.row ?? -1),
  );
  const isPreview = reply < 0;
  const isLite = promptSizeOf(capabilities) === 'lite';
  const startsAnew = isPreview && isLite !== conversation.isLite;
  const query = { chatId, scope: state.selection.scope, hasTools: tools.length > 0, contextFrom: state.contextFrom };
  const held = isPreview
    ? [
        ...sent.filter((entry) => !(startsAnew && isNote(entry))),
        ...(await preview(parts, conversation, { ...query, isLite, limits: limits ?? { reserve: 0 } })),
      ]
    : sent.slice(0, reply);
  const system = (!startsAnew && conversation.system) || systemPromptFor(capabilities);
  const envelope = estimateEnvelope(capabilities);
  const pieces: Piece[] = [
    { kind: 'system', name: '', tokens: estimateTokens(system) },
    ...offered.map((tool): Piece => ({ kind: 'tools', ...lineFor(tool) })),
    ...(envelope > 0 ? [{ kind: 'tools' as const, name: 'How to call a tool', tokens: envelope }] : []),
    ...held.flatMap((entry, index): Piece[] =>
      checkpoint && index === 0 ? [{ kind: 'summary', name: '', tokens: entry.tokens }] : piecesOf(entry, projection),
    ),
  ];

  const kinds = [...new Set(pieces.map(({ kind }) => kind))];
  const spared = pieces.flatMap(({ name, spared: tokens }) => (tokens === undefined ? [] : { name, tokens }));
  return {
    isPreview,
    window: limits?.window,
    reserve: limits?.reserve,
    parts: kinds.map((kind) => ({ kind, ...summed(pieces.filter((piece) => piece.kind === kind)) })),
    addedSince: isPreview ? 0 : sent.slice(reply).reduce((sum, entry) => sum + tokensOf(entry, projection), 0),
    leftOut: [
      ...group('Tools not yet offered', tools.filter((tool) => !offered.includes(tool)).map(lineFor)),
      ...group('Results replaced by references', spared),
      ...(checkpoint ? [{ name: 'Earlier messages, which the summary stands for' }] : []),
      ...(replacedRows(state).length > 0 ? [{ name: 'Messages set aside by an edit or a rewind' }] : []),
      ...notesOf(held).map((name) => ({ name })),
    ],
  };
}

async function preview(
  { previewed = [] }: ReportParts,
  conversation: Conversation,
  about: Omit<Parameters<ContextSource>[0], 'attachments' | 'files' | 'knownKeys' | 'signal'>,
): Promise<Entry[]> {
  const { signal } = new AbortController();
  const knownKeys = conversation.keysUnder(about.isLite ?? false);
  const query = { ...about, attachments: [], files: [...conversation.files], knownKeys, signal };
  // A source that cannot give its part, such as a missing skill, says so when a message is sent.
  const unlessMissing = (error: unknown) => (error instanceof Failure ? [] : Promise.reject(error));
  const items = (await Promise.all(previewed.map((source) => source(query).catch(unlessMissing)))).flat();
  const isNew = ({ key = '', text }: ContextItem) => !knownKeys.includes(key) || conversation.known.get(key) !== text;
  return items.filter(isNew).map(({ text, label }) => said(text, { label }));
}

function piecesOf(entry: Entry, { wholeResults, tokensPerCall = 0 }: Projection): Piece[] {
  const { tokens } = entry;
  if (entry.role === 'user') {
    const start = oneLine(entry.message.text, NAME_LENGTH);
    if (entry.row !== undefined) return [{ kind: 'messages', name: `You: ${start}`, tokens }];
    return [{ kind: entry.label?.kind ?? 'other', name: entry.label?.name ?? start, tokens }];
  }
  const calls = entry.calls.map(({ call, tokens: whole, standIn }): Piece => {
    const name = oneLine(`${call.name} ${call.arguments}`, NAME_LENGTH);
    if (!standIn || wholeResults) return { kind: 'results', name, tokens: whole + tokensPerCall };
    return { kind: 'references', name, tokens: standIn.tokens + tokensPerCall, spared: whole - standIn.tokens };
  });
  const name = `Outrigger: ${oneLine(entry.answer, NAME_LENGTH)}`;
  const texts: Piece[] = [
    { kind: 'messages', name: 'Reasoning', tokens: entry.reasoningTokens },
    { kind: 'messages', name, tokens },
  ];
  return [...texts.filter((piece) => piece.tokens > 0), ...calls];
}

/** Of a rule file that was sent again, only what its last version says still holds. */
function notesOf(entries: Entry[]): string[] {
  const labels = entries.flatMap((entry) => (entry.role === 'user' && entry.label) || []);
  const latest = new Map(labels.map((label, index) => [label.kind === 'rules' ? label.name : index, label]));
  return [...new Set([...latest.values()].flatMap(({ leftOut = [] }) => leftOut))].slice(-MOST_ITEMS);
}

function lineFor(tool: Tool): { name: string; tokens: number } {
  return { name: tool.name, tokens: estimateSpecs([specOf(tool)]) };
}

function group(name: string, lines: ContextLine[]): ContextLine[] {
  return lines.length > 0 ? [{ name, ...summed(lines) }] : [];
}

function summed(lines: ContextLine[]): { tokens: number; items: ContextLine[] } {
  const sorted = lines
    .filter(({ name }) => name)
    .map(({ name, tokens = 0 }) => ({ name, tokens }))
    .toSorted((a, b) => b.tokens - a.tokens);
  const rest = sorted.splice(MOST_ITEMS);
  const more = rest.length > 0 ? [{ name: `${rest.length} more`, tokens: total(rest) }] : [];
  return { tokens: total(lines), items: [...sorted, ...more] };
}

function total(lines: ContextLine[]): number {
  return lines.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
}
