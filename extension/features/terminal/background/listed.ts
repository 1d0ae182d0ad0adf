import { SHOWN_OUTPUT, type ListedCommand, type OutputDelta } from '../../../../shared/contract/processes';
import { oneLine } from '../../../core/text';
import type { CommandEnding, Listing, StartingCommand } from './listing';

const LISTED_CHARACTERS = 400;
const OPENED_CHARACTERS = 600_000;

/** One entry of the drawer: a command from its start until a while after its end. */
export class Listed implements Listing {
  readonly signal: AbortSignal;
  ending?: CommandEnding;
  /** Present for a background process. */
  readiness?: Pick<ListedCommand, 'isReady' | 'addresses'>;
  private readonly stopper = new AbortController();
  private readonly startedAt = performance.now();
  private endedAt?: number;

  constructor(
    readonly serial: number,
    readonly command: StartingCommand,
    readonly announce: () => void,
  ) {
    this.signal = this.stopper.signal;
    command.signal?.addEventListener('abort', this.stop);
    if (command.signal?.aborted) this.stopper.abort();
  }

  get summary(): ListedCommand {
    const { command, cwd, sandbox } = this.command.card;
    return {
      serial: this.serial,
      command: oneLine(command, LISTED_CHARACTERS),
      cwd,
      sandbox,
      isBackground: this.readiness !== undefined,
      state: this.ending ? 'ended' : this.signal.aborted ? 'stopping' : 'running',
      milliseconds: Math.round((this.endedAt ?? performance.now()) - this.startedAt),
      exitCode: this.ending?.exitCode,
      endedBy: this.ending?.endedBy,
      ...(this.readiness ?? { isReady: false, addresses: [] }),
    };
  }

  /** Asks whoever runs it to end it. */
  readonly stop: () => void = () => {
    if (this.ending || this.signal.aborted) return;
    this.stopper.abort();
    this.announce();
  };

  end(ending: CommandEnding): void {
    if (this.ending) return;
    this.command.signal?.removeEventListener('abort', this.stop);
    this.ending = ending;
    this.endedAt = performance.now();
    this.announce();
  }

  /** A delta ends before a line break, so that a line which is drawn over or goes on is never final. */
  deltaFrom(from: number): OutputDelta {
    const { output } = this.command;
    const end = Math.max(output.lastLineBreak() ?? from, from);
    const all = output.tail(SHOWN_OUTPUT, from);
    const unfinished = output.tail(SHOWN_OUTPUT, end);
    const text = all.endsWith(unfinished) ? all.slice(0, all.length - unfinished.length) : '';
    return { text, unfinished, end, isCut: end > from && output.byteCount - from > SHOWN_OUTPUT };
  }

  keptText(): string {
    return `$ ${this.command.card.command}\n${this.command.output.text(OPENED_CHARACTERS)}\n`;
  }
}
