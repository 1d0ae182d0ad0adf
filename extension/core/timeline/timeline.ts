import type { ChatEvent } from '../../../shared/events';
import type { TurnInterval } from './intervals';
import { OpenTurn } from './open-turn';

/** Turns a chat's events into nested intervals, one event at a time. A turn whose start it has not seen is left out. */
export class Timeline {
  private turn?: OpenTurn;
  /** Of the message that the next turn answers. */
  private messageRow?: number;
  private rowCount = 0;

  /** Returns the turn that the event ends. */
  apply(event: ChatEvent): TurnInterval | undefined {
    if ('row' in event && event.row !== undefined) this.rowCount = Math.max(this.rowCount, event.row + 1);
    if (event.type === 'turn-started') this.turn = new OpenTurn(event.at, this.messageRow, this.rowCount);
    else if (event.type !== 'turn-ended') this.turn?.apply(event);
    if (event.type === 'user' && !this.turn) this.messageRow ??= event.row;
    if (event.type !== 'turn-ended') return undefined;
    const ended = this.turn?.end(event.at);
    this.turn = this.messageRow = undefined;
    return ended;
  }

  /** The turn that has not ended, as it stands at `now`. By default that is the time of its last event. */
  running(now?: number): TurnInterval | undefined {
    return this.turn?.snapshot(now);
  }
}
