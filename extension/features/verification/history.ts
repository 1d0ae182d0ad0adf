import * as z from 'zod';
import type { CommandCardData } from '../../../shared/commands';
import type { EventOf } from '../../../shared/events';
import { MEND_REQUEST } from '../../../shared/verification';
import type { ChangeRecord } from '../../core/edits/change-record';
import type { Journal } from '../../core/edits/journal';
import { parseJson } from '../../core/json';
import type { ChatLog } from '../../core/log/chat-log';
import { readTurnEvents } from './turn-events';

export const COMMAND_TOOL: string = 'terminal/run';
export const REPAIR_ROW: string = 'verification/repair';
export const REPORT_ROW: string = 'verification/report';

const commandInput = z.object({ command: z.string(), cwd: z.string().nullish() });

export interface CommandRun extends Pick<
  EventOf<'call-ended'>,
  'row' | 'outcome' | 'content' | 'summary' | 'interrupted'
> {
  automatic: boolean;
  /** As it was asked for. The card has what ran, which the user may have changed. */
  asked: z.infer<typeof commandInput>;
  card?: CommandCardData;
}

export interface Edit {
  row: number;
  /** Absent when the journal has lost it. */
  record?: ChangeRecord;
}

/** All that verification knows of a turn. It comes from the log alone, so Continue and a reload lose nothing. */
export interface History {
  /** The row of the user's message. */
  start: number;
  isAskedToMend: boolean;
  edits: Edit[];
  runs: CommandRun[];
  /** The rows at which the model was sent back, and at which a report was made. */
  repairs: number[];
  reports: number[];
}

export async function readHistory(log: ChatLog, journal: Journal): Promise<History> {
  const events = await readTurnEvents(log);
  const { row: start = 0, text = '' } = events.find((event) => event.type === 'user') ?? {};
  const history: History = {
    start,
    isAskedToMend: text.startsWith(MEND_REQUEST),
    edits: [],
    runs: [],
    repairs: [],
    reports: [],
  };
  const commands = new Map<number, Pick<CommandRun, 'automatic' | 'asked' | 'card'>>();

  for (const stored of events) {
    if (!('row' in stored) || stored.row === undefined) continue;
    const { row } = stored;
    const isOfCommand = commands.has(row) || (stored.type === 'call' && stored.tool === COMMAND_TOOL);
    const event = isOfCommand ? await log.restore(stored) : stored;
    const command = commands.get(row);
    if (event.type === 'call') {
      const automatic = event.automatic === true;
      if (automatic && event.tool === REPAIR_ROW) history.repairs.push(row);
      if (automatic && event.tool === REPORT_ROW) history.reports.push(row);
      const asked = isOfCommand && commandInput.safeParse(parseJson(event.arguments)).data;
      if (asked) commands.set(row, { automatic, asked });
    }
    if (event.type !== 'call-prepared' && event.type !== 'call-ended') continue;
    if (command && event.card?.kind === 'command') command.card = event.card.data as CommandCardData;
    if (event.type !== 'call-ended') continue;
    const { outcome, content, summary, interrupted, changeId } = event;
    if (command) history.runs.push({ ...command, row, outcome, content, summary, interrupted });
    if (changeId) history.edits.push({ row, record: await journal.find(changeId) });
  }
  return history;
}
