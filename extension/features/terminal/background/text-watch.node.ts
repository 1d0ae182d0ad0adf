import { stripVTControlCharacters } from 'node:util';

/** Room for the text, and for the colours inside it. */
const OVERLAP = 2000;

/** Looks for a text in output as it passes, wherever a write ends and however soon the text scrolls away. */
export class TextWatch {
  hasAppeared: boolean = false;
  private readonly decoder = new TextDecoder();
  private recent = '';

  constructor(readonly text: string) {}

  write(bytes: Uint8Array): void {
    if (this.hasAppeared) return;
    const output = this.recent + this.decoder.decode(bytes, { stream: true });
    this.hasAppeared = stripVTControlCharacters(output).includes(this.text);
    this.recent = output.slice(-OVERLAP);
  }
}
