import { isRunning } from '../../../shared/chats';
import type { TurnTimeline } from '../../../shared/timeline';
import type { Chat } from '../../core/chat/chat';
import type { ChatLog } from '../../core/log/chat-log';
import { ledgerOf } from '../../core/log/log-state';
import type { StoredEvent } from '../../core/log/segments';
import type { TurnInterval } from '../../core/timeline/intervals';
import { Timeline } from '../../core/timeline/timeline';
import { labelOf } from './entries';
import { layOut } from './lay-out';

/** The turn that `row` is in, or else the last. It reads that turn's part of the log alone. */
export async function readTurn({ log, status }: Chat, row?: number): Promise<TurnTimeline | undefined> {
  const start = row === undefined ? ledgerOf(log.state).turn?.row : ((await turnBefore(log, row + 1)) ?? row);
  if (start === undefined) return undefined;
  const timeline = new Timeline();
  const runs: TurnInterval[] = [];
  let message: StoredEvent | undefined;
  let next: number | undefined;
  let isInRun = false;

  reading: for await (const events of log.readFrom(start)) {
    for (const event of events) {
      if (event.type === 'user' && event.row === start) message = event;
      else if (!message) continue;
      // A message within a run only steers it.
      else if (event.type === 'user' && !isInRun) {
        next = event.row;
        break reading;
      }
      if (event.type === 'turn-started' || event.type === 'turn-ended') isInRun = event.type === 'turn-started';
      const ended = timeline.apply(event);
      if (ended) runs.push(ended);
    }
  }
  const running = timeline.running(isRunning(status.activity) ? Date.now() : undefined);

  const own = withContinuations(running ? [...runs, running] : runs);
  if (message?.type !== 'user' || own.length === 0) return undefined;
  const previous = await turnBefore(log, start);
  return { row: start, previous, next, message: labelOf(message.text), ...layOut(own) };
}

async function turnBefore(log: ChatLog, row: number): Promise<number | undefined> {
  return ledgerOf(await log.stateBefore(row)).turn?.row;
}

/** Continue and Retry carry a turn on. What else runs before the next message, such as `/compact`, is no part of it. */
function withContinuations(runs: TurnInterval[]): TurnInterval[] {
  const end = runs.findIndex(({ outcome }) => outcome === 'completed');
  return runs.slice(0, end < 0 ? undefined : end + 1).filter((run, position) => position === 0 || resumes(run));
}

function resumes({ outcome, children }: TurnInterval): boolean {
  const isByUser = children.some((child) => child.kind === 'tool' && child.madeBy === 'user');
  return !isByUser && (outcome === 'running' || children.some(({ kind }) => kind !== 'model'));
}
