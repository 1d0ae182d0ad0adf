export interface Scan {
  /** What is now known to be plain text. */
  text: string;
  /** The tag that ended it, and all that came after, which has not been scanned. `whole` is both, without a copy. */
  found?: { tag: string; rest: string; whole: string };
}

/** Finds tags in streamed text, however it is cut, holding back only what may be the start of one. */
export class TagScanner {
  private held = '';
  private line = '';
  private fence: string | undefined;

  constructor(
    private readonly tags: string[],
    private readonly where: 'anywhere' | 'outside-code',
  ) {}

  scan(piece: string): Scan {
    const text = this.flush() + piece;
    let passed = 0;
    for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
      const tag = this.tags.find((candidate) => candidate.startsWith(text.slice(at, at + candidate.length)));
      if (!tag) continue;
      this.pass(text.slice(passed, at));
      passed = at;
      if (this.where === 'outside-code' && this.inCode()) continue;
      const end = at + tag.length;
      if (end <= text.length)
        return { text: text.slice(0, at), found: { tag, rest: text.slice(end), whole: text.slice(at) } };
      this.held = text.slice(at);
      return { text: text.slice(0, at) };
    }
    this.pass(text.slice(passed));
    return { text };
  }

  /** Whether the tag that was last found is the first thing on its line. */
  get opensLine(): boolean {
    return this.line.trim() === '';
  }

  /** Gives up what was held back. */
  flush(): string {
    const { held } = this;
    this.held = '';
    return held;
  }

  private pass(text: string): void {
    const [first = '', ...others] = text.split('\n');
    this.line += first;
    for (const next of others) {
      this.fence = fenceAfter(this.line, this.fence);
      this.line = next;
    }
  }

  private inCode(): boolean {
    if (this.fence ?? fenceAfter(this.line, undefined)) return true;
    let span: string | undefined;
    for (const run of this.line.match(/`+/g) ?? []) span = span === run ? undefined : (span ?? run);
    return span !== undefined;
  }
}

/** The fence that is open after a line. */
function fenceAfter(line: string, open: string | undefined): string | undefined {
  if (!open) return /^[\s>*+\-\d.)]*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
  return /^[\s>]*(`+|~+)\s*$/.exec(line)?.[1]?.startsWith(open) ? undefined : open;
}
