import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import type { Row } from '../../shared/rows';
import type { Page } from './page';
import { answerIn, answerText, editsIn, fileOf, messageIn, messageText, SHARED_FILE } from './texts';

/** What one chat must hold, going by what its user was told and shown. An audit checks that, and keeps only a digest. */
export class Ledger {
  /** The edits that were applied, by file. */
  readonly edits: Record<string, string[]>;
  private readonly accepted = new Set<number>();
  private readonly allowed = new Set<string>();
  private readonly shown = new Map<number, string>();
  /** A crash between the log's write and the queue's leaves a message in both. */
  private readonly mayRepeat = new Set<number>();
  private readonly queued = new Set<number>();
  private audited = { rows: 0, digest: '', lastMessage: 0 };

  constructor(
    readonly number: number,
    readonly chatId: string,
  ) {
    this.edits = { [fileOf(number)]: [], [SHARED_FILE]: [] };
  }

  accept(message: number, isQueued: boolean): void {
    this.accepted.add(message);
    if (isQueued) this.queued.add(message);
  }

  allow(callArguments: string): void {
    for (const edit of editsIn(callArguments)) this.allowed.add(edit);
  }

  show(rows: Map<number, Row>): void {
    for (const [index, row] of rows) {
      if (index < this.audited.rows) continue;
      this.expectAsShown(index, row);
      this.shown.set(index, describe(row));
    }
  }

  noteEndOfWindow(): void {
    for (const message of this.queued) this.mayRepeat.add(message);
  }

  /** Only for a chat at rest, with an empty queue. */
  async audit(page: Page): Promise<void> {
    const { chatId, audited } = this;
    const rows = await this.readRows(page, audited.rows);
    const messages: number[] = [];
    const answers: number[] = [];
    for (const [offset, row] of rows.entries()) {
      const index = audited.rows + offset;
      const place = `row ${index} of chat ${this.number}`;
      this.expectAsShown(index, row);
      this.shown.delete(index);
      if (row.kind === 'user') {
        const { message } = messageIn(row.text)!;
        const whole = row.omitted ? await page.request('chat/whole-row', { chatId, row: index }) : row;
        expect(whole, place).toMatchObject({ text: messageText(message, this.number) });
        messages.push((audited.lastMessage = message));
      } else if (row.kind === 'reply') {
        const { answer, message } = answerIn(row.answer)!;
        const sent = answerText(answer, message);
        expect(row.state, place).not.toBe('streaming');
        expect(row.answer, place).toBe(row.state === 'complete' ? sent : sent.slice(0, row.answer.length));
        expect(message, `the last message that the model got for ${place}`).toBe(audited.lastMessage);
        answers.push(answer);
      } else if (row.kind === 'tool') {
        const { arguments: given, result } = await page.request('chat/tool-details', { chatId, row: index });
        expect(result, `the result of ${place}`).toBeDefined();
        if (row.state === 'completed') this.noteEdits(given, place);
      }
    }
    expect([...this.shown.values()], `the rows that chat ${this.number} lost`).toEqual([]);
    const lost = [...this.accepted].filter((message) => !messages.includes(message));
    expect(lost, `the messages that chat ${this.number} lost`).toEqual([]);
    const doubled = [...repeatsIn(messages).filter((message) => !this.mayRepeat.has(message)), ...repeatsIn(answers)];
    expect(doubled, `what chat ${this.number} holds twice`).toEqual([]);

    for (const set of [this.accepted, this.allowed, this.queued, this.mayRepeat]) set.clear();
    this.audited = { ...audited, rows: audited.rows + rows.length, digest: digestOf(rows, audited.digest) };
  }

  /** No later turn has changed what an audit saw. */
  async auditAgain(page: Page): Promise<void> {
    const rows = await this.readRows(page, 0);
    expect(digestOf(rows, ''), `the digest of chat ${this.number}`).toBe(this.audited.digest);
  }

  private noteEdits(callArguments: string, place: string): void {
    const [edit] = editsIn(callArguments);
    if (!edit) return;
    expect(this.allowed.has(edit), `whether the user allowed ${place}`).toBe(true);
    for (const [file, edits] of Object.entries(this.edits)) if (callArguments.includes(file)) edits.push(edit);
  }

  private expectAsShown(index: number, row: Row): void {
    const shown = this.shown.get(index) ?? '';
    expect(describe(row).slice(0, shown.length), `row ${index} of chat ${this.number}, as it was shown`).toBe(shown);
  }

  private async readRows(page: Page, start: number): Promise<Row[]> {
    const { rows, rowCount } = await page.request('chat/rows', { chatId: this.chatId, start, count: 200 });
    return start + 200 < rowCount ? [...rows, ...(await this.readRows(page, start + 200))] : rows;
  }
}

/** A row that is still open gives the start of what it will give later. A notice can be replaced by the next. */
function describe(row: Row): string {
  if (row.kind === 'user') return `user ${row.text}`;
  if (row.kind === 'reply') return `reply ${row.answer}${row.state === 'streaming' ? '' : ` [${row.state}]`}`;
  if (row.kind !== 'tool') return row.kind;
  return `${row.tool} ${['queued', 'waiting', 'running'].includes(row.state) ? '' : row.state}`;
}

function digestOf(rows: Row[], before: string): string {
  return rows.reduce((digest, row) => createHash('sha256').update(digest).update(describe(row)).digest('hex'), before);
}

function repeatsIn(numbers: number[]): number[] {
  return numbers.filter((number, index) => numbers.indexOf(number) < index);
}
