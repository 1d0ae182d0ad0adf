import * as z from 'zod';
import { blobId, chatEvent, type ChatEvent } from '../../../shared/events';
import { messageOf } from '../../../shared/errors';
import { parseJson } from '../json';
import { head } from '../text';
import type { Blobs } from '../tool';
import { logState, type LogState } from './log-state';
import { decodeText } from './storage';

/** The file name says where a segment starts, so the folder's listing is the index of rows. */
export interface Segment {
  name: string;
  number: number;
  firstRow: number;
}

/** An event as its line holds it: each field named in `blobs` keeps only its start, and the blob has all of it. */
export type StoredEvent = ChatEvent & { blobs?: Record<string, string> };

export interface SegmentContent {
  /** The state before its first event. Undefined when that line is damaged. */
  start?: LogState;
  events: StoredEvent[];
}

const INLINE_CHARACTERS = 16_384;
const KEPT_CHARACTERS = 200;

const startLine = z.object({ type: z.literal('segment'), state: logState });
const blobFields = z.object({ blobs: z.record(z.string(), blobId) });

export function segmentAt(number: number, firstRow: number): Segment {
  return { name: `${String(number).padStart(6, '0')}-${firstRow}.jsonl`, number, firstRow };
}

export function segmentsAmong(names: string[]): Segment[] {
  return names
    .flatMap((name) => {
      const match = /^(\d+)-(\d+)\.jsonl$/.exec(name);
      return match ? [{ name, number: Number(match[1]), firstRow: Number(match[2]) }] : [];
    })
    .sort((a, b) => a.number - b.number);
}

export function formatStart(state: LogState): string {
  return `${JSON.stringify({ type: 'segment', state })}\n`;
}

/** Skips lines that do not parse. They stay in the file. */
export function parseSegment(bytes: Uint8Array | undefined): SegmentContent {
  const lines = decodeText(bytes).trim().split('\n').map(parseJson);
  const events = lines.flatMap((line): StoredEvent[] => {
    const event = chatEvent.safeParse(line).data;
    if (!event) return [];
    return 'blobs' in (line as object) ? [{ ...event, ...blobFields.safeParse(line).data }] : [event];
  });
  return { start: startLine.safeParse(lines[0]).data?.state, events };
}

export async function moveLargeFields(event: ChatEvent, blobs: Blobs): Promise<StoredEvent> {
  let stored: StoredEvent = event;
  for (const [field, value] of Object.entries(event)) {
    if (typeof value !== 'string' || value.length <= INLINE_CHARACTERS) continue;
    const id = await blobs.put(value);
    stored = { ...stored, [field]: head(value, KEPT_CHARACTERS), blobs: { ...stored.blobs, [field]: id } };
  }
  return stored;
}

export async function restoreLargeFields({ blobs: ids, ...event }: StoredEvent, blobs: Blobs): Promise<ChatEvent> {
  const fields = await Promise.all(
    Object.entries(ids ?? {}).map(async ([field, id]) => [
      field,
      await blobs.get(id).then(decodeText, (error) => `[${messageOf(error)}]`),
    ]),
  );
  return { ...event, ...Object.fromEntries(fields) };
}
