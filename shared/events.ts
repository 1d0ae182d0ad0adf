import * as z from 'zod';
import { attachment } from './attachments';
import { card } from './cards';
import { contextLabel } from './context-label';
import { storedImage } from './images';
import { planState, selection } from './models';
import { notice } from './notices';

// These schemas are the stored format: see docs/storage.md before changing one.

/** The position in the transcript of the row that an event starts or changes. */
const row = z.int().min(0);

/** In tokens: of the next request on a request's end, and of what it adds to the context on a call and its result. */
const estimate = z.number().optional();

export const blobId = z.string().regex(/^[0-9a-f]{64}$/);

const usage = z.object({
  /** All input, cached or not. */
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  cacheReadTokens: z.number().optional(),
  cacheWriteTokens: z.number().optional(),
  /** In US dollars. An adapter sets it only when a gateway reported it. */
  cost: z.number().optional(),
});
export type Usage = z.infer<typeof usage>;

/** One request as it is stored. A figure that is absent was not reported, which is not the same as zero. */
const pricedUsage = usage.extend({
  /** `cost` comes from the model's prices, and not from the server. */
  isCostEstimated: z.boolean().optional(),
  /** The request was stopped or failed, so it may have used more than it had reported by then. */
  isPartial: z.boolean().optional(),
  model: z.string().optional(),
  provider: z.string().optional(),
  requestId: z.string().optional(),
});
export type PricedUsage = z.infer<typeof pricedUsage>;

/** Who wrote a reply, and under which prompt. Provider data goes back only to the same origin. */
const origin = z.object({ provider: z.string(), endpoint: z.string(), model: z.string(), prefix: z.string() });
export type Origin = z.infer<typeof origin>;

/** How a request went, which is otherwise known only by its end. */
const requestFacts = z.object({
  startedAt: z.number(),
  provider: z.string(),
  model: z.string(),
  /** Present on a retry, from 2. */
  attempt: z.int().optional(),
  failure: z.string().optional(),
  /** The row of the call whose subagent made it. */
  within: row.optional(),
});
export type RequestFacts = z.infer<typeof requestFacts>;

/** Where an excerpt of another chat is. Only this is stored, so deleting that chat leaves no copy. */
const quote = z.object({
  chatId: z.uuid(),
  row,
  /** In the message's text after redaction. */
  start: z.int(),
  end: z.int(),
  /** The other chats that the message drew on, however indirectly. */
  origins: z.array(z.uuid()),
  /** Names the fence, which must be the same in every request. */
  tag: z.string(),
  tokens: z.number(),
});
export type Quote = z.infer<typeof quote>;

const replyOutcome = z.enum(['complete', 'cut-off', 'stopped', 'failed']);
export type ReplyOutcome = z.infer<typeof replyOutcome>;

const callOutcome = z.enum(['completed', 'failed', 'denied', 'cancelled']);
export type CallOutcome = z.infer<typeof callOutcome>;

const branchReason = z.enum(['edited', 'regenerated', 'rewound', 'restored']);
export type BranchReason = z.infer<typeof branchReason>;

function event<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), at: z.number(), ...shape });
}

export const chatEvent = z.discriminatedUnion('type', [
  event('selected', { selection }),
  /** What comes before was copied from another chat. */
  event('forked', {}),
  event('renamed', { title: z.string() }),
  /** `proceeds` is the row of the plan that this message approves. */
  event('user', { row, text: z.string(), attachments: z.array(attachment), proceeds: row.optional() }),
  event('turn-started', {}),
  event('turn-ended', {}),
  /** Text for the model alone. One with a `key` replaces the earlier text of that key. */
  event('context', {
    key: z.string().optional(),
    text: z.string(),
    images: z.array(storedImage).optional(),
    label: contextLabel.optional(),
    quote: quote.optional(),
    /** Of a system prompt. A change of it starts the prompt and the notes anew. */
    isLite: z.boolean().optional(),
  }),
  /** This model answered only once these images were left out. */
  event('images-refused', { model: z.string(), images: z.array(blobId) }),
  event('reply-text', { row, channel: z.enum(['answer', 'reasoning']), text: z.string() }),
  /** The answer so far turned out to be reasoning. */
  event('reply-reclassified', { row }),
  /** `row` is absent for a reply that held only tool calls. `replay` is the provider's own data, as JSON. */
  event('reply-ended', {
    row: row.optional(),
    outcome: replyOutcome,
    origin: origin.optional(),
    /** The other chats whose excerpts its turn was given. */
    quoted: z.array(z.uuid()).optional(),
    usage: pricedUsage.optional().catch(undefined),
    request: requestFacts.optional().catch(undefined),
    contextTokens: estimate,
    replay: z.string().optional(),
  }),
  /** A request that left no reply in this log. Without `by` it is the chat's own, and failed or was stopped. */
  event('spent', {
    usage: pricedUsage.catch({}),
    request: requestFacts.optional().catch(undefined),
    by: z.enum(['subagent', 'compaction', 'refinement']).optional(),
    contextTokens: estimate,
  }),
  /** A call of the subagent whose own call is at row `within` has ended. Its content is in that one's transcript. */
  event('subagent-call', {
    within: row,
    id: z.string(),
    tool: z.string(),
    isUnknown: z.boolean().optional(),
    outcome: callOutcome,
    milliseconds: z.number().optional(),
  }),
  event('call', {
    row,
    id: z.string(),
    tool: z.string(),
    /** No tool had this name. */
    isUnknown: z.boolean().optional(),
    arguments: z.string(),
    replay: z.string().optional(),
    /** The user made this call, not the model. */
    byUser: z.boolean().optional(),
    /** Outrigger itself made this call. */
    automatic: z.boolean().optional(),
    /** The row of the interrupted call that this one runs again. The model gets its result in that one's place. */
    repeats: row.optional(),
    tokens: estimate,
  }),
  /** It comes again when the user changes the proposal. */
  event('call-prepared', {
    row,
    title: z.string(),
    card: card.optional(),
    asks: z.boolean(),
    /** Why it asks, whatever the mode and the rules say. */
    caution: z.string().optional(),
    /** What let a call with an effect run unasked. */
    allowedBy: z.enum(['auto', 'rule']).optional(),
    /** It asks after it began to run. */
    midway: z.boolean().optional(),
  }),
  event('call-decided', { row, allowed: z.boolean(), reason: z.string().optional() }),
  event('call-ended', {
    row,
    outcome: callOutcome,
    content: z.string(),
    /** What the model gets in place of a large `content`, while results are bounded. */
    standIn: z.string().optional(),
    /** The row opens by itself. */
    showsResult: z.boolean().optional(),
    /** The model gets them in a message after the step's results. */
    images: z.array(storedImage).optional(),
    summary: z.string().optional(),
    card: card.optional(),
    milliseconds: z.number().optional(),
    /** The version, by URI, of each file that the model now knows. */
    versions: z.record(z.string(), z.string()).optional(),
    /** The journal's record of the files that it changed. */
    changeId: z.string().optional(),
    tokens: estimate,
    /** The window closed first, so Continue runs it again. */
    interrupted: z.boolean().optional(),
  }),
  /** The model gets guidance in place of this full read, for which the request had no room after all. */
  event('result-withheld', { row, tokens: estimate, freedTokens: estimate }),
  /** All the specialised tools that requests carry from here on, in their order. */
  event('tools-offered', {
    tools: z.array(z.string()),
    /** All the groups of tools from outside that have been ranked against a message. */
    ranked: z.array(z.string()).optional(),
  }),
  event('notice', { row, notice }),
  /** From here on the model gets `summary` in place of everything before row `keepFrom`. */
  event('checkpoint', {
    row,
    summary: z.string(),
    keepFrom: row,
    /** What `summary` was made of, as versioned JSON. The next checkpoint builds on it. */
    details: z.string().optional(),
    /** The URIs of the files that the chat last worked with. */
    files: z.array(z.string()).optional(),
  }),
  /** The chat goes on as it stood before row `from`, when the model's context began at `contextFrom` and `plan` was current. */
  event('branched', {
    row,
    from: row,
    contextFrom: row,
    plan: planState.optional(),
    reason: branchReason,
    changeId: z.string().optional(),
  }),
]);

export type ChatEvent = z.infer<typeof chatEvent>;
export type EventOf<Type extends ChatEvent['type']> = Extract<ChatEvent, { type: Type }>;

/** An event before the log stamps its time. */
export type NewEvent = { [Type in ChatEvent['type']]: Omit<EventOf<Type>, 'at'> }[ChatEvent['type']];
