import type { OutputChannel } from 'vscode';
import { Throttle } from '../core/throttle';

const GAP_MS = 500;

/**
 * Joins an output channel's writes and keeps them apart. In a browser, VS Code reads and rewrites a visible channel's
 * whole file for each write, so of two that overlap one can be lost.
 */
export class PacedOutput {
  private unwritten = '';
  private readonly writing = new Throttle(() => {
    this.channel.append(this.unwritten);
    this.unwritten = '';
  });

  constructor(private readonly channel: Pick<OutputChannel, 'append' | 'replace'>) {}

  append(text: string): void {
    this.unwritten += text;
    this.writing.request(GAP_MS);
  }

  replace(text: string): void {
    this.dispose();
    this.channel.replace(text);
  }

  /** Drops what still waits, since a closed channel throws. */
  dispose(): void {
    this.unwritten = '';
    this.writing.restart();
  }
}
