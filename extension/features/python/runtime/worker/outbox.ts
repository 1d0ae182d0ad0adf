import { PROTOCOL_VERSION } from '../protocol';
import type { Report } from '../reports';

/** So many messages leave at once. After that there is one for each gap. */
const BURST = 100;
const GAP_MS = 10;
const BATCH_LENGTH = 32_768;

/** In pieces, with one character for each byte. */
function* asText(bytes: Uint8Array): Generator<string> {
  for (let at = 0; at < bytes.length; at += BATCH_LENGTH) {
    yield Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BATCH_LENGTH));
  }
}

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
    for (const bytes of asText(written)) {
      const last = this.reports.at(-1);
      if (last?.type === type) last.bytes += bytes;
      else this.reports.push({ type, bytes });
      this.grow(bytes.length);
    }
  }

  add(asciiJson: Uint8Array): void {
    this.reports.push(JSON.parse([...asText(asciiJson)].join('')));
    this.grow(asciiJson.length);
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
