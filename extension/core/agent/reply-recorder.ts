import type { Origin } from '../../../shared/events';
import type { ModelEnd } from '../model';
import type { Turn } from './turn';

type Channel = 'answer' | 'reasoning';

/** Records one reply. It gets a row with its first visible text, so a reply of only tool calls has none. */
export class ReplyRecorder {
  hasAnswer = false;
  private row?: number;
  private ended = false;
  /** Blank text that came before there was a row to hold it. */
  private readonly held: Record<Channel, string> = { answer: '', reasoning: '' };

  constructor(private readonly turn: Turn) {}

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
    this.hasAnswer ||= channel === 'answer' && !isBlank;
    this.turn.record({ type: 'reply-text', row: this.row, channel, text: this.held[channel] + text });
    this.held[channel] = '';
  }

  reclassify(): void {
    this.hasAnswer = false;
    if (this.row !== undefined) this.turn.record({ type: 'reply-reclassified', row: this.row });
  }

  end({ reason, usage, replay }: ModelEnd, origin: Origin): void {
    this.ended = true;
    // The provider's data for an unfinished reply may describe calls that are not kept.
    const ending = reason === 'complete' ? { outcome: 'complete' as const, replay } : { outcome: 'cut-off' as const };
    this.turn.record({ type: 'reply-ended', row: this.row, origin, usage, ...ending });
  }

  abandon(outcome: 'stopped' | 'failed'): void {
    if (this.isShown && !this.ended) this.turn.record({ type: 'reply-ended', row: this.row, outcome });
  }
}
