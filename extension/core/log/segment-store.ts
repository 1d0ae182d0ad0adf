import type { ChatEvent } from '../../../shared/events';
import { concatBytes } from '../bytes';
import type { Blobs } from '../tool';
import { advance, EMPTY_STATE, type LogState } from './log-state';
import {
  formatStart,
  moveLargeFields,
  parseSegment,
  segmentAt,
  segmentsAmong,
  type Segment,
  type StoredEvent,
} from './segments';
import { encodeText, type Storage } from './storage';

/** A segment is full at this size. It bounds every write on a host that must rewrite the last one. */
export const SEGMENT_BYTES: number = 128 * 1024;

const NEWLINE = 0x0a;

/** A chat's files as they stood at one moment. Never changed, so a reader may keep it across writes. */
export interface StoredLog {
  segments: Segment[];
  /** The last segment. */
  tail: { bytes: Uint8Array; events: StoredEvent[] };
  state: LogState;
}

/** Reads and writes the segments of one chat. */
export class SegmentStore {
  /** A failed append may have left part of a line, so the next write replaces the whole segment. */
  private tailInDoubt = false;

  constructor(
    private readonly storage: Storage,
    private readonly folder: string,
    private readonly blobs: Blobs,
  ) {}

  async load(): Promise<StoredLog> {
    const segments = segmentsAmong(await this.storage.list(this.folder));
    const last = segments.at(-1);
    const bytes = (last && (await this.readBytes(last))) ?? new Uint8Array();
    const { start, events } = parseSegment(bytes);
    const state = events.reduce(advance, start ?? (await this.stateAfter(segments.slice(0, -1))));
    return { segments, tail: { bytes, events }, state };
  }

  async readEvents(segment: Segment): Promise<StoredEvent[]> {
    return parseSegment(await this.readBytes(segment)).events;
  }

  /** The state at the end of these segments. Earlier ones are read only where a first line is damaged. */
  async stateAfter(segments: Segment[]): Promise<LogState> {
    const last = segments.at(-1);
    if (!last) return EMPTY_STATE;
    const { start, events } = parseSegment(await this.readBytes(last));
    return events.reduce(advance, start ?? (await this.stateAfter(segments.slice(0, -1))));
  }

  /** Stores as many of `events` as fill one segment, in one write, and says how many that was. */
  async store(log: StoredLog, events: ChatEvent[]): Promise<{ log: StoredLog; count: number }> {
    const last = log.segments.at(-1);
    const continues = last !== undefined && log.tail.bytes.length < SEGMENT_BYTES;
    const segment = continues ? last : segmentAt((last?.number ?? 0) + 1, log.state.rowCount);
    const before = continues ? log.tail : { bytes: new Uint8Array(), events: [] };

    const lines = [encodeText(opening(before.bytes, log.state))];
    const stored: StoredEvent[] = [];
    let size = before.bytes.length;
    for (const event of events) {
      if (size >= SEGMENT_BYTES) break;
      const storedEvent = await moveLargeFields(event, this.blobs);
      const line = encodeText(`${JSON.stringify(storedEvent)}\n`);
      stored.push(storedEvent);
      lines.push(line);
      size += line.length;
    }

    const bytes = concatBytes([before.bytes, ...lines]);
    await this.write(segment, bytes, before.bytes.length);
    return {
      count: stored.length,
      log: {
        segments: continues ? log.segments : [...log.segments, segment],
        tail: { bytes, events: [...before.events, ...stored] },
        state: stored.reduce(advance, log.state),
      },
    };
  }

  private async write(segment: Segment, bytes: Uint8Array, alreadyStored: number): Promise<void> {
    const path = `${this.folder}/${segment.name}`;
    if (this.storage.append && alreadyStored > 0 && !this.tailInDoubt) {
      this.tailInDoubt = true;
      await this.storage.append(path, bytes.subarray(alreadyStored));
    } else {
      await this.storage.write(path, bytes);
    }
    this.tailInDoubt = false;
  }

  private readBytes(segment: Segment): Promise<Uint8Array | undefined> {
    return this.storage.read(`${this.folder}/${segment.name}`);
  }
}

/** What goes before the next event: a new segment's first line, or the end of a line that a crash tore. */
function opening(bytes: Uint8Array, state: LogState): string {
  if (bytes.length === 0) return formatStart(state);
  return bytes.at(-1) === NEWLINE ? '' : '\n';
}
