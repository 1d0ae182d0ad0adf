import { PROTOCOL_VERSION } from '../protocol';
import type { Report } from '../reports';

/** So many messages leave at once. After that there is one for each gap. */
const BURST = 100;
const GAP_MS = 10;
const BATCH_LENGTH = 32_768;

/** The reports of one operation. Each leaves at once, except in a flood, when they are sent in batches. */
export class Outbox {
  private reports: Report[] = [];
  private length = 0;
  private dueAt = -Infinity;

  constructor(
    private readonly id: number,
    private readonly post: (text: string) => void,
  ) {}

  write(type: 'stdout' | 'stderr', written: Uint8Array): void {
    for (let at = 0; at < written.length; at += BATCH_LENGTH) {
      const bytes: string = Reflect.apply(String.fromCharCode, null, written.subarray(at, at + BATCH_LENGTH));
      const last = this.reports.at(-1);
      if (last?.type === type) last.bytes += bytes;
      else this.reports.push({ type, bytes });
      this.grow(bytes.length);
    }
  }

  add(json: string): void {
    this.reports.push(JSON.parse(json));
    this.grow(json.length);
  }

  end(report: Report): void {
    this.reports.push(report);
    this.flush();
  }

  flushIfDue(): void {
    if (this.reports.length > 0 && performance.now() >= this.dueAt) this.flush();
  }

  flush(): void {
    if (this.reports.length === 0) return;
    const now = performance.now();
    this.dueAt = Math.min(Math.max(this.dueAt, now - BURST * GAP_MS), now) + GAP_MS;
    this.post(JSON.stringify({ version: PROTOCOL_VERSION, id: this.id, reports: this.reports }));
    this.reports = [];
    this.length = 0;
  }

  private grow(length: number): void {
    this.length += length;
    if (this.length >= BATCH_LENGTH) this.flush();
    else this.flushIfDue();
  }
}
