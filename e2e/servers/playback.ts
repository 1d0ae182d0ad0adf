import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import type { Frame, Protocol } from './protocols/protocol';
import type { Pacing, ReplyHandle } from './script';

/** Writes one reply at the pace that its test asks for. */
export class Playback implements ReplyHandle {
  private readonly events = new EventEmitter();
  private readonly released = this.when('released');
  readonly held = this.when('held');
  readonly hungUp = this.when('hung-up');

  release = (): void => void this.events.emit('released');

  async play(response: ServerResponse, protocol: Protocol, frames: Frame[], pacing: Pacing): Promise<void> {
    const { holdAfter, cutAfter, endAfter, pauseMs } = pacing;
    let cut = false;
    response.once('close', () => {
      if (!response.writableEnded && !cut) this.events.emit('hung-up');
    });
    if (holdAfter === '') await this.hold();
    let sent = '';
    const reached = (marker?: string): boolean => marker !== undefined && sent.includes(marker);
    for (const { event, piece = '' } of frames) {
      if (response.destroyed) return;
      const bytes = typeof event === 'string' || event instanceof Uint8Array ? event : protocol.serialize(event);
      response.write(bytes);
      const wasHeld = reached(holdAfter);
      sent += piece;
      if (!wasHeld && reached(holdAfter)) await this.hold();
      if (reached(endAfter)) break;
      cut = reached(cutAfter);
      if (cut) return void response.write('', () => response.socket?.destroySoon());
      if (pauseMs !== undefined) await pause(pauseMs);
    }
    response.end();
  }

  private async hold(): Promise<void> {
    this.events.emit('held');
    await Promise.race([this.released, this.hungUp]);
  }

  private async when(event: string): Promise<void> {
    await once(this.events, event);
  }
}
