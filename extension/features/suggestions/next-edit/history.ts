import { isEmpty, narrowed, type LineEdit, type TextChange } from './line-edit';

const MAX_EDITS = 5;
const MAX_EDIT_CHARACTERS = 1000;
const LINE_BREAK = /\r\n|\r|\n/;

/** `line` follows later edits, so it is where `added` stands now. */
export interface PastEdit<Source> extends LineEdit {
  source: Source;
}

/** The last few edits. Keystrokes on the same lines grow one edit. */
export class EditHistory<Source> {
  private edits: PastEdit<Source>[] = [];
  private source?: Source;
  /** The editor does not say what a change removed, so a copy of the followed document is kept. */
  private copy: string[] = [];

  get lines(): readonly string[] {
    return this.copy;
  }

  follows(source: Source): boolean {
    return this.source === source;
  }

  follow(source: Source, text: string): void {
    this.source = source;
    this.copy = text.split(LINE_BREAK);
  }

  /** Oldest first. */
  recent(): PastEdit<Source>[] {
    return this.edits.map((edit) => ({ source: edit.source, ...narrowed(edit) }));
  }

  forget(source: Source): void {
    this.edits = this.edits.filter((edit) => edit.source !== source);
    if (!this.follows(source)) return;
    this.source = undefined;
    this.copy = [];
  }

  /** Takes one event's changes of the followed document, in the editor's order. */
  record(changes: readonly TextChange[]): void {
    for (const { range, text } of changes) {
      const removed = this.copy.slice(range.start.line, range.end.line + 1);
      const written = removed[0]!.slice(0, range.start.character) + text + removed.at(-1)!.slice(range.end.character);
      const edit = { line: range.start.line, removed, added: written.split(LINE_BREAK) };
      this.remember(edit);
      this.write(edit);
    }
  }

  private remember(edit: LineEdit): void {
    const end = edit.line + edit.removed.length;
    const own = this.edits.filter(({ source }) => source === this.source);
    const touched = own.filter(({ line, added }) => line < end && edit.line < line + added.length);
    const earlier = touched.at(-1);
    const grown = earlier ? this.joined(earlier, edit) : edit;
    for (const past of own) if (past.line >= end) past.line += edit.added.length - edit.removed.length;
    this.edits = this.edits.filter((past) => !touched.includes(past));
    const kept = [grown, edit].find((each) => sizeOf(each) <= MAX_EDIT_CHARACTERS);
    if (!kept || isEmpty(narrowed(kept))) return;
    this.edits = [...this.edits, { ...kept, source: this.source! }].slice(-MAX_EDITS);
  }

  /** Two overlapping edits as one. The copy holds the text between the two. */
  private joined(earlier: LineEdit, later: LineEdit): LineEdit {
    const [earlierEnd, laterEnd] = [earlier.line + earlier.added.length, later.line + later.removed.length];
    const [line, end] = [Math.min(earlier.line, later.line), Math.max(earlierEnd, laterEnd)];
    return {
      line,
      removed: this.copy.slice(line, earlier.line).concat(earlier.removed, this.copy.slice(earlierEnd, end)),
      added: this.copy.slice(line, later.line).concat(later.added, this.copy.slice(laterEnd, end)),
    };
  }

  private write({ line, removed, added }: LineEdit): void {
    // Spreading a long paste into arguments would overflow the stack.
    if (added.length < 1000) this.copy.splice(line, removed.length, ...added);
    else this.copy = this.copy.slice(0, line).concat(added, this.copy.slice(line + removed.length));
  }
}

function sizeOf({ removed, added }: LineEdit): number {
  return removed.concat(added).reduce((sum, text) => sum + text.length + 1, 0);
}
