import type { Notify } from '../../../../shared/contract';
import { SHOWN_OUTPUT, type ListedCommand } from '../../../../shared/contract/processes';
import type { RecentCommand } from '../../../core/machine-facts';
import type { StartingCommand } from './listing';
import { Listed } from './listed';

/** Of those that have ended. */
export const KEPT_FOR_A_CHAT: number = 20;
export const KEPT_FOR_THE_WINDOW: number = 40;

/** The commands that this window runs or has lately run, foreground and background. */
export class CommandList {
  /** Newest first. */
  private entries: Listed[] = [];
  private lastSerial = 0;

  constructor(private readonly notify: Notify) {}

  /** `readiness` makes it a background process. */
  add(command: StartingCommand, readiness?: Listed['readiness']): Listed {
    const entry: Listed = new Listed(++this.lastSerial, command, () => this.announce(entry));
    entry.readiness = readiness;
    this.entries.unshift(entry);
    this.announce(entry);
    return entry;
  }

  has(entry: Listed): boolean {
    return this.entries.includes(entry);
  }

  find({ chatId, serial }: { chatId: string; serial: number }): Listed {
    const entry = this.of(chatId).find((each) => each.serial === serial);
    if (!entry) throw new Error('That command is no longer kept.');
    return entry;
  }

  listing(chatId: string): ListedCommand[] {
    const all = this.of(chatId);
    return [...all.filter(({ ending }) => !ending), ...all.filter(({ ending }) => ending)].map(
      ({ summary }) => summary,
    );
  }

  recent(chatId: string): RecentCommand[] {
    return this.of(chatId).map(({ summary: { command, state, exitCode }, command: { output } }) => ({
      command,
      state: state !== 'ended' ? 'still running' : exitCode === undefined ? 'stopped' : `exit code ${exitCode}`,
      output: output.tail(SHOWN_OUTPUT),
    }));
  }

  /** Stops a chat's commands, and lets their output go. */
  forget(chatId: string): void {
    const gone = this.of(chatId);
    this.entries = this.entries.filter((entry) => !gone.includes(entry));
    for (const entry of gone) entry.stop();
  }

  private of(chatId: string): Listed[] {
    return this.entries.filter(({ command }) => command.chatId === chatId);
  }

  private announce(changed: Listed): void {
    // Kept by when they ended: a server that has just died is not old news.
    if (changed.ending && this.has(changed))
      this.entries = [changed, ...this.entries.filter((each) => each !== changed)];
    const ended = this.entries.filter(({ ending }) => ending);
    const ofChat = ended.filter(({ command }) => command.chatId === changed.command.chatId);
    const dropped = ofChat[KEPT_FOR_A_CHAT] ?? ended[KEPT_FOR_THE_WINDOW];
    this.entries = this.entries.filter((entry) => entry !== dropped);
    for (const chatId of new Set([changed, dropped ?? changed].map(({ command }) => command.chatId))) {
      this.notify('processes/changed', { chatId, commands: this.listing(chatId) });
    }
  }
}
