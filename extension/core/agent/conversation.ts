import type { Attachment } from '../../../shared/attachments';
import type { ChatEvent, EventOf } from '../../../shared/events';
import { isWithin } from '../../../shared/rows';
import { estimateTokens } from '../../../shared/tokens';
import { fileKey } from '../context-source';
import { isObject, parseJson } from '../json';
import type { ChatLog } from '../log/chat-log';
import { replacedRows, rowOf } from '../log/log-state';
import type { StoredEvent } from '../log/segments';
import type { AnsweredCall, ModelCall } from '../model';
import { wireName } from '../wire-name';
import {
  callTokens,
  isNote,
  isReasoningSentBack,
  isSent,
  said,
  tokensOf,
  type Entry,
  type MadeCall,
  type Projection,
  type Reply,
  type Said,
} from './entries';
import {
  changedSystemPrompt,
  checkpointMessage,
  failedRepeatResult,
  INTERRUPTED_RESULT,
  NO_OUTPUT,
  NO_RESULT,
  resultImagesMessage,
  userCallMessage,
  WITHHELD_RESULT,
} from './prompts';

/** The context key whose first text is the system prompt. */
export const SYSTEM_KEY: string = 'system';

const RESULT_IMAGES = { kind: 'attachment', name: 'Images from a tool' } as const;

/** What the model is sent: a projection of the events since the last checkpoint. Until the next, it only grows at the end. */
export class Conversation {
  system = '';
  isLite = false;
  checkpoint?: EventOf<'checkpoint'>;
  /** What it is a projection of. */
  readonly events: ChatEvent[] = [];
  /** The latest text of each context key. */
  readonly known: Map<string, string> = new Map();
  /** The version of each file that the model has seen, by URI. */
  readonly versions: Map<string, string> = new Map();
  /** The URIs of the files that were attached, read or written. */
  readonly files: Set<string> = new Set();
  /** Attachments whose content the model has yet to be given. */
  attachments: Attachment[] = [];

  private readonly entries: Entry[] = [];
  private readonly unanswered = new Map<number, MadeCall>();
  /** The last reply's calls that a closed window cut short, by row. No request has carried their results yet. */
  private readonly interrupted = new Map<number, MadeCall>();
  private readonly userCalls = new Set<number>();
  /** The automatic calls that are running. A reply that streams meanwhile is a remote agent's, and not the model's. */
  private readonly ownCalls = new Set<number>();
  /** The replies whose reasoning counts. */
  private readonly withReasoning = new Set<Reply>();
  private streaming = { answer: '', reasoning: '' };
  /** The user's message while it is the last entry. Context goes before it, so that the request ends with the question. */
  private question?: Said;

  static async load(log: ChatLog): Promise<Conversation> {
    const { contextFrom } = log.state;
    const replaced = replacedRows(log.state);
    const stored: StoredEvent[] = [];
    for await (const events of log.readFrom(contextFrom - 1)) stored.push(...events);
    const lastDropped = stored.findLastIndex((event) => (rowOf(event) ?? Infinity) < contextFrom);

    const conversation = new Conversation();
    // An event without a row belongs with the last row before it.
    let row = contextFrom - 1;
    for (const event of stored.slice(lastDropped + 1)) {
      row = Math.max(row, rowOf(event) ?? row);
      if (!isWithin(replaced, row)) conversation.apply(await log.restore(event));
    }
    return conversation;
  }

  apply(event: ChatEvent): void {
    // In place, because a running turn holds this object.
    if (event.type === 'checkpoint') Object.assign(this, this.after(event));
    else this.add(event);
  }

  /** The conversation as this checkpoint would leave it. */
  after(checkpoint: EventOf<'checkpoint'>): Conversation {
    const next = new Conversation();
    next.checkpoint = checkpoint;
    next.entries.push(said(checkpointMessage(checkpoint.summary), { label: { kind: 'other', name: 'Checkpoint' } }));
    for (const uri of checkpoint.files ?? []) next.files.add(uri);
    const kept = this.events.slice(this.countBefore(checkpoint.keepFrom));
    const firstRow = kept.findIndex((event) => rowOf(event) !== undefined);
    for (const [index, event] of kept.entries()) {
      // What still holds of this context is sent again, since its key is no longer known.
      const isLeft = event.type === 'context' && (event.key === SYSTEM_KEY || firstRow < 0 || index < firstRow);
      if (!isLeft) next.add(event);
    }
    // Signed reasoning is void under the new prefix.
    next.stopCountingReasoning(({ replay }) => replay !== undefined);
    if (next.question && next.attachments.length === 0) next.attachments = next.filesOnlyNamed();
    return next;
  }

  /** An unchanged file is sent once, so its content may have gone with an older message than the last. */
  private filesOnlyNamed(): Attachment[] {
    const { attachments = [] } = this.events.findLast((event) => event.type === 'user') ?? {};
    return attachments.filter(({ kind, lines, uri }) => kind === 'file' && !lines && !this.known.has(fileKey(uri)));
  }

  /** How many of the events a cut at `row` drops. */
  countBefore(row: number): number {
    return this.events.findLastIndex((event) => (rowOf(event) ?? Infinity) < row) + 1;
  }

  private add(event: ChatEvent): void {
    this.events.push(event);
    switch (event.type) {
      case 'user':
        return this.addQuestion(event);
      case 'context':
        return this.addContext(event);
      case 'reply-text':
        if (this.ownCalls.size === 0) this.streaming[event.channel] += event.text;
        return;
      case 'reply-reclassified':
        this.streaming = { answer: '', reasoning: this.streaming.reasoning + this.streaming.answer };
        return;
      case 'reply-ended':
        return this.endReply(event);
      case 'call':
        return this.addCall(event);
      case 'call-ended':
        return this.answerCall(event);
      case 'result-withheld':
        return this.withhold(event.row);
    }
  }

  /** All that a request holds after the system prompt and the tools, in its order. */
  get sent(): Entry[] {
    return this.entries.filter(isSent);
  }

  /** Of the system prompt and the messages. */
  estimate(projection?: Projection): number {
    return this.sent.reduce((sum, entry) => sum + tokensOf(entry, projection), estimateTokens(this.system));
  }

  /** The context keys that the model still has under that kind of prompt. */
  keysUnder(isLite: boolean): string[] {
    const keys = [...this.known.keys()];
    if (isLite === this.isLite) return keys;
    const dropped = new Set([SYSTEM_KEY, ...this.entries.filter(isNote).map(({ key }) => key)]);
    return keys.filter((key) => !dropped.has(key));
  }

  /** The user's message, until the model has answered it. */
  get openQuestion(): string | undefined {
    return this.question?.message.text;
  }

  /** The model had the last word, so a request would have nothing to answer. */
  get endsWithAnswer(): boolean {
    const last = this.entries.findLast(isSent);
    return last?.role === 'assistant' && last.calls.length === 0;
  }

  /** What Continue runs again. */
  get interruptedCalls(): (ModelCall & { repeats: number })[] {
    if (this.interrupted.size === 0) return [];
    // In the reply's order, which a second crash can upset among the rows.
    const rows = new Map([...this.interrupted].map(([row, made]) => [made, row]));
    return (this.entries.findLast((entry) => entry.role === 'assistant')?.calls ?? []).flatMap((made) => {
      const { call } = made;
      const repeats = rows.get(made);
      return repeats === undefined ? [] : { id: call.id, name: call.name, arguments: call.arguments, repeats };
    });
  }

  get lastAnswer(): string {
    return this.entries.findLast((entry) => entry.role === 'assistant')?.answer ?? '';
  }

  private addQuestion({ row, text, attachments }: EventOf<'user'>): void {
    this.interrupted.clear();
    // Chat templates leave out the reasoning from before the user's last message.
    this.stopCountingReasoning(() => true);
    this.question = said(text, { row });
    this.entries.push(this.question);
    // An earlier message that was never sent goes out with this one, and so do its attachments.
    const all = [...this.attachments, ...attachments];
    this.attachments = [...new Map(all.map((attachment) => [JSON.stringify(attachment), attachment])).values()];
    for (const { uri } of attachments) this.files.add(uri);
  }

  private stopCountingReasoning(isLeftOut: (reply: Reply) => boolean): void {
    for (const reply of this.withReasoning) {
      if (!isLeftOut(reply)) continue;
      reply.reasoningTokens = 0;
      this.withReasoning.delete(reply);
    }
  }

  private addContext({ key, text, images, label, quote, isLite = false }: EventOf<'context'>): void {
    this.attachments = [];
    if (key === SYSTEM_KEY && isLite !== this.isLite) this.startPromptAnew(isLite);
    if (key !== undefined) this.known.set(key, text);
    if (key === SYSTEM_KEY && !this.system) {
      this.system = text.toWellFormed();
      return;
    }
    const message = said(key === SYSTEM_KEY ? changedSystemPrompt(text) : text, { key, images, label, quote });
    const { question } = this;
    this.entries.splice(this.entries.length - (question ? 1 : 0), 0, message);
    // Rules take their room whether this message stays or not.
    if (question && label?.kind !== 'rules') question.attachedTokens = (question.attachedTokens ?? 0) + message.tokens;
  }

  /** The other kind of prompt means another model, so no cache is lost, and a small window has no room for both. */
  private startPromptAnew(isLite: boolean): void {
    const kept = this.entries.filter((entry): boolean => !isNote(entry));
    const keys = this.keysUnder(isLite);
    for (const key of this.known.keys()) if (!keys.includes(key)) this.known.delete(key);
    this.entries.splice(0, Infinity, ...kept);
    this.system = '';
    this.isLite = isLite;
  }

  private endReply({ row, outcome, origin, replay, quoted }: EventOf<'reply-ended'>): void {
    const { answer, reasoning } = this.streaming;
    this.streaming = { answer: '', reasoning: '' };
    this.interrupted.clear();
    // A reply that broke off is asked for again, so the model never sees the broken one.
    if (outcome === 'failed') return;
    const text = answer.trim() ? answer.toWellFormed() : '';
    const reply = { answer: text, reasoning: reasoning.toWellFormed(), row, origin, replay, quoted };
    this.entries.push({ role: 'assistant', ...reply, calls: [], tokens: estimateTokens(text), reasoningTokens: 0 });
    this.attachments = [];
    this.question = undefined;
  }

  private addCall(event: EventOf<'call'>): void {
    // Whoever makes an automatic call tells the model of it.
    if (event.automatic) return void this.ownCalls.add(event.row);
    if (event.byUser) return void this.userCalls.add(event.row);
    const repeated = this.interrupted.get(event.repeats ?? -1);
    if (repeated) {
      this.interrupted.delete(event.repeats!);
      return void this.unanswered.set(event.row, repeated);
    }
    // The reply's own end is missing only from a damaged log.
    if (this.entries.at(-1)?.role !== 'assistant') this.endReply({ type: 'reply-ended', at: 0, outcome: 'complete' });
    const call: AnsweredCall = {
      id: event.id,
      name: wireName(event.tool),
      arguments: isObject(parseJson(event.arguments)) ? event.arguments.toWellFormed() : '{}',
      replay: event.replay,
      result: NO_RESULT,
      failed: true,
    };
    const made = { call, row: event.row, tokens: callTokens(call, call.result) };
    const reply = this.entries.at(-1) as Reply;
    reply.calls.push(made);
    if (isReasoningSentBack(reply)) {
      reply.reasoningTokens = estimateTokens(reply.reasoning);
      this.withReasoning.add(reply);
    }
    this.unanswered.set(event.row, made);
  }

  private withhold(row: number): void {
    const made = this.entries.findLast((entry) => entry.role === 'assistant')?.calls.find((each) => each.row === row);
    if (!made) return;
    made.call = { ...made.call, result: WITHHELD_RESULT, failed: true };
    made.tokens = callTokens(made.call, WITHHELD_RESULT);
  }

  private answerCall(ending: EventOf<'call-ended'>): void {
    const { row, outcome, content, standIn, versions = {}, changeId, interrupted, images } = ending;
    const hasRun = outcome === 'completed' || ending.milliseconds !== undefined;
    const made = this.unanswered.get(row);
    this.unanswered.delete(row);
    this.ownCalls.delete(row);
    if (made) {
      const { call } = made;
      const result = content.trim() ? content.toWellFormed() : NO_OUTPUT;
      // A repeat that is denied or fails says nothing of what the first try did.
      const isInDoubt = outcome !== 'completed' && call.result.startsWith(INTERRUPTED_RESULT);
      call.result = isInDoubt && result !== INTERRUPTED_RESULT ? failedRepeatResult(result) : result;
      call.failed = outcome !== 'completed';
      made.tokens = callTokens(call, call.result);
      made.standIn = standIn ? { result: standIn, tokens: callTokens(call, standIn) } : undefined;
      if (interrupted) this.interrupted.set(row, made);
      // Few servers take an image within a result. The reply holds all of its results, so this follows them.
      if (images) this.entries.push(said(resultImagesMessage(call.name), { images, label: RESULT_IMAGES }));
    } else if (this.userCalls.delete(row) && hasRun) {
      this.entries.push(said(userCallMessage(standIn ?? content), { callRow: row, images }));
      this.question = undefined;
    }
    for (const [uri, version] of Object.entries(versions)) {
      this.versions.set(uri, version);
      this.files.add(uri);
      if (changeId) this.known.delete(fileKey(uri));
    }
  }
}
