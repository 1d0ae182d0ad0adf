import { byteSize } from '../../../../shared/amounts';
import type { RunEvent, RunResult } from '../interpreter';
import { endedWorker } from '../operations/report';

const WAITS = { turn: 'Waiting for another run to end', start: 'Starting Python' };

/** A run as plain text. What the program did not print stands in brackets, on a line of its own. */
export class RunLog {
  private isMidLine = false;

  constructor(private readonly append: (text: string) => void) {}

  hear(event: RunEvent): void {
    if (event.type === 'stdout' || event.type === 'stderr') this.write(event.text);
    if (event.type === 'waiting') this.note(WAITS[event.for]);
    if (event.type === 'emit')
      this.line(`[Emitted${event.name ? ` ${event.name}` : ''}] ${JSON.stringify(event.value)}`);
    if (event.type === 'artifact') this.note(`Artifact ${event.name}, ${byteSize(event.size)}`);
  }

  end(result: RunResult): void {
    const { status, error, durationMs } = result;
    if (error) this.line((error.traceback ?? error.message).trimEnd());
    if (endedWorker(result)) this.note('Python was ended. The next run starts clean');
    else this.note(`${status === 'ok' ? 'Finished' : 'Failed'} in ${(durationMs / 1000).toFixed(1)} s`);
  }

  note(text: string): void {
    this.line(`[${text}]`);
  }

  private line(text: string): void {
    this.write(`${this.isMidLine ? '\n' : ''}${text}\n`);
  }

  private write(text: string): void {
    if (text) this.isMidLine = !text.endsWith('\n');
    this.append(text);
  }
}
