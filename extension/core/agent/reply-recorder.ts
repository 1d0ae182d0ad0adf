import type { Origin, PricedUsage, RequestFacts } from '../../../shared/events';
import { estimateTokens } from '../../../shared/tokens';
import type { ModelEnd, Receipt } from '../model';
import { partialUsage, pricedUsage } from '../usage';
import { estimateRequest } from './offered-tools';
import { beginRequest, withFailure } from './request-facts';
import type { Turn } from './turn';

type Channel = 'answer' | 'reasoning';

/** Records one reply. It gets a row with its first visible text, so a reply of only tool calls has none. */
export class ReplyRecorder {
  hasAnswer = false;
  /** What was reported before the reply broke off. */
  receipt: Receipt = {};
  private row?: number;
  private ended = false;
  /** Blank text that came before there was a row to hold it. */
  private readonly held: Record<Channel, string> = { answer: '', reasoning: '' };

  private answer = '';
  /** A request that was stopped before it left has cost nothing. */
  private readonly isSent: boolean;

  private readonly request: RequestFacts;

  constructor(
    private readonly turn: Turn,
    attempt?: number,
  ) {
    this.request = beginRequest(turn.model, attempt);
    this.isSent = !turn.signal.aborted;
  }

  get isShown(): boolean {
    return this.row !== undefined;
  }

  add(channel: Channel, text: string): void {
    const isBlank = text.trim() === '';
    if (this.row === undefined) {
      if (isBlank) {
        this.held[channel] += text;
        return;
      }
      this.row = this.turn.log.state.rowCount;
      this.turn.setActivity({ kind: 'streaming' });
    }
    if (channel === 'answer') this.answer += text;
    this.hasAnswer ||= channel === 'answer' && !isBlank;
    this.turn.record({ type: 'reply-text', row: this.row, channel, text: this.held[channel] + text });
    this.held[channel] = '';
  }

  reclassify(): void {
    this.hasAnswer = false;
    this.answer = '';
    if (this.row !== undefined) this.turn.record({ type: 'reply-reclassified', row: this.row });
  }

  end(end: ModelEnd, origin: Origin): void {
    const { reason, replay } = end;
    this.ended = true;
    // The provider's data for an unfinished reply may describe calls that are not kept.
    const ending = reason === 'complete' ? { outcome: 'complete' as const, replay } : { outcome: 'cut-off' as const };
    const measured = this.measure(pricedUsage(end, this.turn.model), this.answer);
    this.turn.record({ type: 'reply-ended', row: this.row, origin, request: this.request, ...measured, ...ending });
  }

  abandon(outcome: 'stopped' | 'failed', error?: unknown): void {
    if (this.ended || !this.isSent) return;
    const measured = this.measure(
      partialUsage(this.receipt, this.turn.model),
      outcome === 'stopped' ? this.answer : '',
    );
    const request = outcome === 'failed' ? withFailure(this.request, error) : this.request;
    if (this.isShown) this.turn.record({ type: 'reply-ended', row: this.row, outcome, request, ...measured });
    else this.turn.record({ type: 'spent', request, ...measured });
  }

  /** `kept` is the part of the reply that the next request will hold. */
  private measure(usage: PricedUsage, kept: string): { usage: PricedUsage; contextTokens?: number } {
    const { conversation, log, offered } = this.turn;
    const contextTokens = offered && estimateRequest(conversation, log.state, offered) + estimateTokens(kept);
    return { usage, contextTokens };
  }
}
