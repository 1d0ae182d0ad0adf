import { setTimeout as pause } from 'node:timers/promises';
import { expect } from 'vitest';
import { diskWorkspace } from '../../extension/core/workspace/testing/disk-workspace';
import { modelServer } from '../../extension/testing/model-host';
import { PATIENCE_MS } from '../../shared/testing/waiting';
import type { ModelServer } from '../servers/model-server';
import { Dice } from './dice';
import { Editor, MODELS } from './editor';
import { Ledger } from './ledger';
import { playModel } from './model';
import { Page } from './page';
import { editsIn, fileOf, LAST_LINE, messageText, SHARED_FILE } from './texts';

const CHATS_IN_USE = 4;
const FAULT_OF_THE_MODEL = /was cut off\.|\(HTTP (400|503)\)|Scripted failure/;

/** Someone who chats, and gets in the way at random. The seed fixes the choices, but not how the work interleaves. */
export class User {
  readonly counts: Record<string, number> = {};
  /** How often the window may still end in each way. */
  endsLeft = { close: Infinity, crash: Infinity };
  private page!: Page;
  private readonly ledgers: Ledger[] = [];
  /** The first is never replaced, so it gets long. */
  private readonly inUse: Ledger[] = [];
  private readonly unaudited = new Set<Ledger>();
  private readonly hanging = new Set<number>();
  /** The chats whose turn has a reason to end without an answer. */
  private readonly excused = new Set<number>();
  private messages = 0;
  /** The messages to the page so far. Unlike time, they fall alike on a busy machine. */
  private steps = 0;
  private wake = (): void => {};
  private readonly step = (): void => (this.steps++, this.wake());

  private constructor(
    private readonly dice: Dice,
    readonly editor: Editor,
    private readonly server: ModelServer,
    private readonly disk: Awaited<ReturnType<typeof diskWorkspace>>,
  ) {}

  static async arrive(entry: string, seed: number): Promise<User> {
    const [server, disk] = await Promise.all([modelServer(), diskWorkspace({ [SHARED_FILE]: LAST_LINE })]);
    const editor = new Editor({ entry, folder: disk.pathOf('.'), origin: server.origin });
    const user = new User(new Dice(seed), editor, server, disk);
    playModel(server, new Dice(~seed), {
      count: (what) => user.count(what),
      hangs: (chat) => (user.hanging.add(chat), user.step()),
      fails: (chat) => void user.excused.add(chat),
    });
    user.page = await Page.load(user.editor, user.step);
    while (user.inUse.length < CHATS_IN_USE) await user.startChat(user.inUse.length);
    return user;
  }

  /** Sends this many more messages, and then checks every chat that it has used. */
  async chat(messages: number): Promise<void> {
    const last = this.messages + messages;
    while (this.messages < last) await this.act();
    for (const ledger of this.unaudited) {
      await this.page.show(ledger.chatId);
      while (this.isBusy || this.page.status.queue.length > 0) await this.attend();
      await ledger.audit(this.page);
    }
    this.unaudited.clear();
    await this.auditFiles();
    expect(this.server.rejections, 'the requests that the model server refused').toEqual([]);
    const errors = this.editor.errors.splice(0).filter((error) => !FAULT_OF_THE_MODEL.test(error));
    expect(errors, 'the errors that were logged').toEqual([]);
    await this.page.show(this.inUse[0]!.chatId);
  }

  /** A new window must find every chat as the audits saw it. */
  async leave(): Promise<void> {
    await this.restart('crash');
    for (const ledger of this.ledgers) await ledger.auditAgain(this.page);
    await this.auditFiles();
    const listed = (await this.page.request('chats/list', {})).map(({ id }) => id);
    expect(listed.toSorted()).toEqual(this.ledgers.map(({ chatId }) => chatId).toSorted());
  }

  private get ledger(): Ledger {
    return this.ledgers.findLast(({ chatId }) => chatId === this.page.status.id)!;
  }

  private get isBusy(): boolean {
    return this.page.status.activity.kind !== 'idle';
  }

  private async act(): Promise<void> {
    const { dice } = this;
    if (!this.isBusy) await this.startTurn();
    const patience = this.steps + (dice.below(2) === 0 ? dice.below(6) : Infinity);
    await this.until(() => this.steps >= patience || this.needsUser());
    if (this.steps >= patience) await pause(dice.below(20));
    if (this.needsUser() && dice.below(6) > 0) return this.attend();
    const ends = { close: Math.min(this.endsLeft.close, 1), crash: Math.min(this.endsLeft.crash, 1) };
    const choice = dice.choose({ stop: 6, switch: 12, new: 1, queue: 2, steer: 2, model: 1, page: 4, ...ends });
    if (choice === 'stop') await this.stop();
    else if (choice === 'switch') await this.switchChat();
    else if (choice === 'new') await this.startChat(1 + dice.below(CHATS_IN_USE - 1));
    else if (choice === 'model') await this.chooseModel();
    else if (choice === 'page') await this.reloadPage();
    else if (choice === 'queue' || choice === 'steer') await this.send(choice);
    else await this.restart(choice);
  }

  private async startTurn(): Promise<void> {
    this.look();
    const { lastRow, status } = this.page;
    const canResume = lastRow?.kind === 'notice' && lastRow.notice.remedy !== undefined;
    this.excused.delete(this.ledger.number);
    this.unaudited.add(this.ledger);
    if (status.queue.length > 0) await this.sendQueued();
    else if (canResume && this.dice.below(2) === 0) await this.resume();
    else await this.send('send');
  }

  /** Waits until the chat on screen needs something, and gives it that. */
  private async attend(): Promise<void> {
    await this.until(() => this.needsUser());
    if (!this.isBusy) return this.page.status.queue.length > 0 ? this.sendQueued() : this.look();
    if (this.hanging.has(this.ledger.number)) return this.stop();
    const chatId = this.page.status.id;
    const row = this.waitingRow()!;
    const allowed = this.dice.below(5) > 0;
    if (allowed) this.ledger.allow((await this.page.request('chat/tool-details', { chatId, row })).arguments);
    this.count(allowed ? 'calls allowed' : 'calls denied');
    await this.page.request('chat/decide', { chatId, row, allowed });
    await this.until(() => this.waitingRow() !== row);
  }

  private needsUser(): boolean {
    return !this.isBusy || this.hanging.has(this.ledger.number) || this.waitingRow() !== undefined;
  }

  private waitingRow(): number | undefined {
    if (this.page.status.activity.kind !== 'approval') return undefined;
    return [...this.page.rows].find(([, row]) => row.kind === 'tool' && row.state === 'waiting')?.[0];
  }

  /** An idle chat is a saved chat, so all that it shows must last. */
  private look(): void {
    const { lastRow, rows, status, gaps } = this.page;
    const { number } = this.ledger;
    this.ledger.show(rows);
    expect({ gaps, activity: status.activity.kind, problem: status.storageProblem }).toEqual({
      gaps: 0,
      activity: 'idle',
    });
    if (lastRow && !this.excused.has(number))
      expect(lastRow, `the end of an undisturbed turn in chat ${number}`).toMatchObject({ state: 'complete' });
  }

  private async send(how: 'send' | 'queue' | 'steer'): Promise<void> {
    const { ledger } = this;
    const number = ++this.messages;
    const message = { chatId: ledger.chatId, text: messageText(number, ledger.number), attachments: [] };
    this.unaudited.add(ledger);
    this.count('messages');
    if (this.isBusy) this.count('messages during a turn');
    if (how === 'send') await this.page.request('chat/send', message);
    else await this.page.request('chat/queue', { ...message, steers: how === 'steer' });
    ledger.accept(number, how !== 'send');
  }

  private async sendQueued(): Promise<void> {
    const { id: chatId, queue } = this.page.status;
    await this.page.request('chat/hasten', { chatId, id: queue[0]!.id });
  }

  private async resume(): Promise<void> {
    this.count('turns continued');
    await this.page.request('chat/resume', { chatId: this.page.status.id });
  }

  private async stop(): Promise<void> {
    const { number, chatId } = this.ledger;
    if (this.isBusy) this.count('Stops');
    this.excused.add(number);
    await this.page.request('chat/stop', { chatId });
    await this.until(() => !this.isBusy);
    this.hanging.delete(number);
  }

  private async switchChat(): Promise<void> {
    this.count('chat switches');
    await this.page.show(this.dice.pick(this.inUse).chatId);
  }

  /** The chat that it replaces may still be running. */
  private async startChat(place: number): Promise<void> {
    const number = this.ledgers.length;
    this.count('chats');
    await this.disk.put(fileOf(number), LAST_LINE);
    await this.page.show();
    this.ledgers.push((this.inUse[place] = new Ledger(number, this.page.status.id)));
    await this.chooseModel();
    await this.send('send');
  }

  private async chooseModel(): Promise<void> {
    const selection = { model: this.dice.pick(MODELS) };
    await this.page.request('chat/select', { chatId: this.page.status.id, selection });
  }

  private async reloadPage(): Promise<void> {
    const { id } = this.page.status;
    this.count('page reloads');
    this.page = await Page.load(this.editor, this.step);
    expect(this.page.status.id, 'the chat after a reload').toBe(id);
  }

  private async restart(how: 'close' | 'crash'): Promise<void> {
    const { id } = this.page.status;
    this.count(how === 'close' ? 'windows closed' : 'crashes');
    this.endsLeft[how] = Math.max(this.endsLeft[how] - 1, 0);
    // A crash may lose the last second of a running turn, and a close must lose nothing.
    if (how === 'close') this.ledger.show(this.page.rows);
    await this.editor.restart(how);
    for (const ledger of this.unaudited) {
      ledger.noteEndOfWindow();
      this.excused.add(ledger.number);
    }
    this.hanging.clear();
    this.page = await Page.load(this.editor, this.step);
    expect(this.page.status.id, 'the chat in a new window').toBe(id);
  }

  private async auditFiles(): Promise<void> {
    const onDisk = async (file: string) => editsIn(await this.disk.text(file));
    for (const { number, edits } of this.ledgers)
      expect(await onDisk(fileOf(number)), `the edits in ${fileOf(number)}`).toEqual(edits[fileOf(number)]);
    const shared = this.ledgers.flatMap(({ edits }) => edits[SHARED_FILE]!);
    expect((await onDisk(SHARED_FILE)).toSorted(), `the edits in ${SHARED_FILE}`).toEqual(shared.toSorted());
    this.counts['edits applied'] = this.ledgers.flatMap(({ number, edits }) => edits[fileOf(number)]!).length;
  }

  private async until(isDone: () => boolean): Promise<void> {
    let isLate = false;
    const deadline = setTimeout(() => ((isLate = true), this.wake()), PATIENCE_MS);
    while (!isDone() && !isLate) await new Promise<void>((resolve) => (this.wake = resolve));
    clearTimeout(deadline);
    if (!isDone()) throw new Error(`Chat ${this.ledger.number} is stuck: ${JSON.stringify(this.page.status)}`);
  }

  private count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }
}
