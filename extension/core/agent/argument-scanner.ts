import { PREVIEW_LINES, type EditPreview } from '../../../shared/chats';
import { head } from '../text';

export const LINE_LENGTH: number = 200;
/** A one-line text below this length is an option, such as an action's name, rather than content. */
const SHORTEST_LINE: number = 80;

const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** An object or an array that has not closed. */
interface Frame {
  isObject: boolean;
  /** Of the value being read. Undefined while a key is due. */
  key?: string;
  /** Its own, or else that of the object around it. */
  path?: string;
}

/** A string, of which only the ends are kept. */
class Text {
  lines = [''];
  lineCount = 1;

  constructor(readonly frame: Frame) {}

  get firstLine(): string {
    return this.lines[0]!;
  }

  /** Text that an edit replaces, such as `oldText`, is not being written. */
  get isContent(): boolean {
    const { key, isObject } = this.frame;
    const isNew = key === undefined ? !isObject : key !== 'path' && !key.startsWith('old');
    return isNew && (this.lineCount > 1 || this.firstLine.length >= SHORTEST_LINE);
  }

  add(unit: string): void {
    const last = this.lines.length - 1;
    if (unit === '\n') {
      this.lines = [...this.lines.slice(-PREVIEW_LINES), ''];
      this.lineCount++;
    } else if (unit !== '\r' && this.lines[last]!.length <= LINE_LENGTH) this.lines[last] += unit;
  }
}

/**
 * Follows a call's JSON arguments as they stream, however they are cut, in constant time a character. It never fails:
 * whether they are valid is for the gate to say.
 */
export class ArgumentScanner {
  private readonly frames: Frame[] = [];
  private open?: Text;
  /** What has followed a backslash, until the escape is whole. */
  private escape?: string;
  private content?: Text;

  push(piece: string): void {
    for (let at = 0; at < piece.length; at++) {
      if (this.open) this.readString(this.open, piece[at]!);
      else this.readStructure(piece[at]!);
    }
    if (this.open?.isContent) this.content = this.open;
  }

  /** The latest content, with the path of the object that holds it. Undefined before there is any. */
  get preview(): EditPreview | undefined {
    if (!this.content) return undefined;
    const { frame, lines, lineCount } = this.content;
    // A line has not begun until it has a character.
    const begun = lines.at(-1) === '' ? lines.slice(0, -1) : lines;
    return {
      path: frame.path,
      lineCount: lineCount - (lines.length - begun.length),
      lines: begun.slice(-PREVIEW_LINES).map(shown),
    };
  }

  private readStructure(unit: string): void {
    const frame = this.frames.at(-1);
    if (unit === '{' || unit === '[') this.frames.push({ isObject: unit === '{', path: frame?.path });
    else if (unit === '}' || unit === ']') this.frames.pop();
    else if (frame && unit === ',') frame.key = undefined;
    else if (frame && unit === '"') this.open = new Text(frame);
  }

  private readString(text: Text, unit: string): void {
    if (this.escape !== undefined) this.readEscape(text, this.escape + unit);
    else if (unit === '\\') this.escape = '';
    else if (unit === '"') this.close(text);
    else text.add(unit);
  }

  private readEscape(text: Text, escape: string): void {
    const isCode = escape.startsWith('u');
    this.escape = isCode && escape.length < 5 ? escape : undefined;
    if (this.escape !== undefined) return;
    text.add(isCode ? String.fromCharCode(Number.parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape));
  }

  private close(text: Text): void {
    const { frame } = text;
    this.open = undefined;
    if (text.isContent) this.content = text;
    else if (frame.key === 'path') frame.path = shown(text.firstLine);
    else if (frame.isObject) frame.key ??= text.firstLine;
  }
}

/** `head` also holds back half a character whose other half has yet to come. */
function shown(line: string): string {
  const isCut = line.length > LINE_LENGTH;
  return head(line, Math.min(line.length, LINE_LENGTH)).toWellFormed() + (isCut ? '…' : '');
}
