import { sleep, unlessAborted } from '../../extension/core/abort';
import { ACTIVE_ELSEWHERE, type ChatStatus } from '../../shared/chats';
import { applyChange, type Row, type RowBatch } from '../../shared/rows';
import { createRpcClient, type RpcClient } from '../../shared/rpc/client';
import type { HostMessage } from '../../shared/rpc/messages';
import { PATIENCE_MS } from '../../shared/testing/waiting';
import type { Editor } from './editor';

const ROWS_ON_SCREEN = 30;

/** What the user sees: one chat's status and last rows, known only from the messages that a webview gets. */
export class Page {
  status!: ChatStatus;
  rowCount = 0;
  readonly rows = new Map<number, Row>();
  /** Batches that did not follow the one before. */
  gaps = 0;
  readonly request: RpcClient['request'];
  private sequence = 0;
  /** The batches that came while the rows were being read. */
  private early: RowBatch[] | undefined = [];

  private constructor(editor: Editor, onMessage: () => void) {
    const client = createRpcClient((message) => post(message));
    const post = editor.loadPage((message) => (client.receive(message as HostMessage), onMessage()));
    this.request = (method, params) => answerTo(method, () => client.request(method, params), editor);
    client.on('chat/opened', ({ status }) => (this.status = status));
    client.on('chat/status', (status) => (this.status = status));
    client.on('chat/rows', (batch) => (this.early ? this.early.push(batch) : this.apply(batch)));
  }

  static async load(editor: Editor, onMessage: () => void): Promise<Page> {
    const page = new Page(editor, onMessage);
    const { chat } = await page.request('view/ready', {});
    page.status ??= chat.status;
    await page.readRows();
    return page;
  }

  get lastRow(): Row | undefined {
    return this.rows.get(this.rowCount - 1);
  }

  /** Without an id, a new chat. */
  async show(chatId?: string): Promise<void> {
    this.early = [];
    await (chatId ? this.request('chats/open', { chatId }) : this.request('chats/new', {}));
    await this.readRows();
  }

  private async readRows(): Promise<void> {
    const chatId = this.status.id;
    const { rows, start, rowCount, sequence } = await this.request('chat/rows', { chatId, count: ROWS_ON_SCREEN });
    this.rows.clear();
    rows.forEach((row, offset) => this.rows.set(start + offset, row));
    [this.rowCount, this.sequence] = [rowCount, sequence];
    const later = this.early!.filter((batch) => batch.chatId === chatId && batch.sequence > sequence);
    this.early = undefined;
    for (const batch of later) this.apply(batch);
  }

  private apply({ sequence, rowCount, changes }: RowBatch): void {
    if (sequence !== this.sequence + 1) this.gaps++;
    [this.rowCount, this.sequence] = [rowCount, sequence];
    for (const change of changes) {
      const row = applyChange(this.rows.get(change.index), change);
      if (row) this.rows.set(change.index, row);
    }
    for (const index of this.rows.keys()) if (index < rowCount - ROWS_ON_SCREEN) this.rows.delete(index);
  }
}

/** A crash can leave a lock that has no holder's name yet, and counts as another window's for a few seconds. */
async function answerTo<Answer>(method: string, ask: () => Promise<Answer>, { errors }: Editor): Promise<Answer> {
  const patience = AbortSignal.timeout(2 * PATIENCE_MS);
  try {
    for (;;) {
      const answer = await unlessAborted(ask(), patience).catch((error: Error) => error);
      if (!(answer instanceof Error)) return answer;
      if (answer.message !== ACTIVE_ELSEWHERE) throw answer;
      await sleep(200, patience);
    }
  } catch (error) {
    throw new Error(`${method} failed. ${errors.join('\n')}`, { cause: error });
  }
}
