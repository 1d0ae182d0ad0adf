import { oneLine } from '../../../core/text';
import type { CommandEnding } from './listing';
import type { Listed } from './listed';
import type { StartRecord } from './start-records';

export function nameOf({ id, command }: Pick<StartRecord, 'id' | 'command'>): string {
  return `Background process ${id} (${oneLine(command, 120)})`;
}

/** Completes a sentence that starts with the process. */
export function howItEnded({ exitCode, endedBy, signalName = 'a signal' }: CommandEnding): string {
  if (endedBy === 'stop') return 'was stopped';
  if (endedBy) return `was ended by ${signalName}`;
  return exitCode === undefined ? 'could not be started' : `exited with code ${exitCode}`;
}

/** For a process that the model believes to be running. `listed` is absent if this window no longer has it. */
export function endNote(record: StartRecord, listed?: Listed): string {
  const name = nameOf(record);
  if (!listed?.ending) {
    return `${name} does not run in this window any more: it ended, at the latest when its window closed or reloaded.`;
  }
  if (listed.ending.endedBy === 'stop')
    return `${name} was stopped by the user. Start it again only if the task needs it.`;
  return `${name} ${howItEnded(listed.ending)}. terminal_status has its last output.`;
}
