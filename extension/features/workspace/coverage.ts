import { oneLine } from '../../core/text';

const MAX_EXAMPLES = 3;

/** What a listing or a search left out, so that the model never mistakes a gap for an absence. */
export class Coverage {
  private readonly skipped = new Map<string, { count: number; examples: string[] }>();
  private stopped?: string;

  get isTruncated(): boolean {
    return this.stopped !== undefined;
  }

  skip(path: string, reason: string): void {
    const group = this.skipped.get(reason) ?? { count: 0, examples: [] };
    this.skipped.set(reason, group);
    if (group.count++ < MAX_EXAMPLES) group.examples.push(oneLine(path, 200));
  }

  /** `when` completes "Stopped …". */
  truncate(when: string): void {
    this.stopped ??= when;
  }

  notes(): string[] {
    const notes = [...this.skipped].map(([reason, { count, examples }]) => {
      const more = count > examples.length ? ` and ${count - examples.length} more` : '';
      return `[Skipped, ${reason}: ${examples.join(', ')}${more}]`;
    });
    if (this.stopped) notes.push(`[Truncated: stopped ${this.stopped}. Narrow the path or the glob to see the rest.]`);
    return notes;
  }
}
