import * as z from 'zod';
import type { Result } from '../../../shared/contract';
import { chatEvent, type ChatEvent, type NewEvent } from '../../../shared/events';
import { applyChange, type Row, type ToolRow } from '../../../shared/rows';
import type { SubagentLine } from '../../../shared/subagents';
import { changeFor } from '../../core/chat/row-projection';
import { parseJson } from '../../core/json';
import { advance, EMPTY_STATE, rowOf, type LogState } from '../../core/log/log-state';
import { decodeText } from '../../core/log/storage';
import { oneLine } from '../../core/text';
import type { Blobs } from '../../core/tool';

const VERSION = 1;
const MAX_LINES = 300;
const LINE_CHARACTERS = 200;

const stored = z.object({ version: z.literal(VERSION), events: z.array(chatEvent) });

/** A subagent's log. It has a chat's events, and stays in memory until it is stored as one blob. */
export class Transcript {
  state: LogState = EMPTY_STATE;
  readonly rows: Row[] = [];
  private readonly events: ChatEvent[] = [];

  append(newEvent: NewEvent): ChatEvent {
    const event = { ...newEvent, at: Date.now() };
    this.state = advance(this.state, event);
    const before = this.rows[rowOf(event) ?? -1];
    const change = changeFor(event, before);
    const row = change && applyChange(before, change);
    if (row) this.rows[change.index] = row;

    const last = this.events.at(-1);
    const goesOn = last?.type === 'reply-text' && event.type === 'reply-text' && last.channel === event.channel;
    if (goesOn) last.text += event.text;
    else this.events.push(event);
    return event;
  }

  get calls(): ToolRow[] {
    return this.rows.filter((row) => row.kind === 'tool');
  }

  storeIn(blobs: Blobs): Promise<string> {
    return blobs.put(JSON.stringify({ version: VERSION, events: this.events }));
  }
}

export async function readLines(blobs: Blobs, id: string): Promise<Result<'subagents/lines'>> {
  const events = stored.safeParse(parseJson(decodeText(await blobs.get(id)))).data?.events;
  if (!events) throw new Error('This transcript is damaged, or a later release saved it.');
  const transcript = new Transcript();
  for (const event of events) transcript.append(event);
  const lines = transcript.rows.flatMap(linesOf);
  return { lines: lines.slice(-MAX_LINES), omitted: Math.max(lines.length - MAX_LINES, 0) };
}

export function linesOf(row: Row): SubagentLine[] {
  const cut = (text: string) => oneLine(text, LINE_CHARACTERS);
  if (row.kind === 'tool')
    return [{ text: cut(row.title), state: row.state, summary: row.summary && cut(row.summary) }];
  if (row.kind === 'notice') return [{ text: cut(row.notice.title) }];
  return row.kind === 'reply' && row.answer.trim() ? [{ text: cut(row.answer) }] : [];
}
