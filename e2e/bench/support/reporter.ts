import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { dirname } from 'node:path';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { format, median, type Figure } from './figures';

const JSON_FILE = 'test-results/bench.json';

/** Prints the table of docs/performance.md, and keeps every run's figures as JSON. */
export default class FigureReporter implements Reporter {
  private readonly figures: (Figure & { median: number; isMet?: boolean })[] = [];

  onTestEnd(_test: TestCase, { annotations }: TestResult): void {
    for (const { description } of annotations.filter(({ type }) => type === 'figure')) {
      const figure: Figure = JSON.parse(description!);
      const middle = median(figure.values);
      const isMet = figure.limit === undefined ? undefined : middle <= figure.limit;
      this.figures.push({ ...figure, median: middle, isMet });
    }
  }

  onEnd(): void {
    const machine = `${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node.js ${process.versions.node}`;
    const rows = this.figures.map(({ measure, unit, limit, detail, median: middle, isMet }) => [
      measure,
      limit === undefined ? '' : format(limit, unit),
      format(middle, unit) + (detail ? ` (${detail})` : ''),
      isMet === undefined ? '' : isMet ? 'met' : 'MISSED',
    ]);
    console.log(
      `\n${tableOf(['Measure', 'At most', 'Figure', 'Result'], rows)}\n\n${machine}\nEvery run: ${JSON_FILE}`,
    );
    mkdirSync(dirname(JSON_FILE), { recursive: true });
    writeFileSync(JSON_FILE, JSON.stringify({ machine, figures: this.figures }, undefined, 2));
  }
}

function tableOf(head: string[], rows: string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]!.length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}
