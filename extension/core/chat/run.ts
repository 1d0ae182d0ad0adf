import type { Attention } from '../../../shared/chats';
import type { Selection } from '../../../shared/models';
import type { Notice } from '../../../shared/notices';
import { unlessAborted } from '../abort';
import { isInScope, type Permissions } from '../agent/permission';
import type { Capabilities, GateContext, Turn } from '../agent/turn';
import { noticeFor } from '../failure';
import type { ChatLog } from '../log/chat-log';
import type { Model } from '../model';
import { head } from '../text';
import type { Tool } from '../tool';
import { Approvals } from './approvals';
import type { Recorder } from './recorder';

export interface AgentServices {
  /** May ask the user for a key. Throws a `Failure` when the model cannot be used. */
  resolveModel(selection: Selection, signal: AbortSignal): Promise<Model>;
  capabilities(): Capabilities | Promise<Capabilities>;
  permissions: Permissions;
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
}

/** What a run needs of its chat. */
export interface RunOwner extends Pick<Turn, 'chatId' | 'setActivity' | 'admitSteering'> {
  log: ChatLog;
  recorder: Recorder;
  callAttention(kind: Attention['kind'], text: string): void;
}

const ANNOUNCED_CHARACTERS = 2000;

/** The agent at work in one chat, from Send until it is idle again. One Stop ends all of its turns. */
export class Run {
  readonly approvals: Approvals = new Approvals((kind) => this.owner.setActivity({ kind }));
  private readonly stopper = new AbortController();

  constructor(
    private readonly services: AgentServices,
    private readonly owner: RunOwner,
  ) {}

  get isStopped(): boolean {
    return this.stopper.signal.aborted;
  }

  stop(): void {
    this.stopper.abort();
  }

  async callByHand(tool: Tool, input: object): Promise<void> {
    const { runOwnCall } = await import('../agent/calls');
    await runOwnCall(await this.gate(), tool, input, { byUser: true });
  }

  /** Runs the open turn. Whatever goes wrong becomes a notice. True when the model has answered. */
  async takeTurn(): Promise<boolean> {
    const { log, callAttention } = this.owner;
    const { signal } = this.stopper;
    const { rowCount, selection } = log.state;
    try {
      const turn = await this.turnWith(await unlessAborted(this.services.resolveModel(selection, signal), signal));
      const { runTurn } = await import('../agent/loop');
      await runTurn(turn);
      if (log.state.endsWithRemedy) return false;
      const news = [turn.caveat, turn.conversation.lastAnswer].filter(Boolean).join('\n\n');
      callAttention('reply', head(news, ANNOUNCED_CHARACTERS));
      return true;
    } catch (error) {
      if (signal.aborted) this.noteStop(log.state.rowCount > rowCount);
      else this.notify(noticeFor(error));
      return false;
    }
  }

  private noteStop(hasAnswered: boolean): void {
    const { recorder, callAttention } = this.owner;
    if (!hasAnswered) recorder.notify({ level: 'info', title: 'Stopped before the model answered.', remedy: 'retry' });
    callAttention('stop', '');
  }

  private async gate(): Promise<GateContext> {
    const { chatId, log, recorder, setActivity, callAttention } = this.owner;
    const { signal } = this.stopper;
    return {
      chatId,
      signal,
      log,
      setActivity,
      permissions: this.services.permissions,
      conversation: await recorder.loadConversation(),
      record: (event) => recorder.record(event),
      showProgress: (row, progress) => recorder.showProgress(row, progress),
      capabilities: async () => {
        const all = await this.services.capabilities();
        return { ...all, tools: all.tools.filter((tool) => isInScope(tool, log.state.selection.scope)) };
      },
      ask: (row, request) => {
        const decision = this.approvals.ask(row, request, signal);
        callAttention(request.checkAnswer ? 'question' : 'approval', request.title);
        return decision;
      },
    };
  }

  private async turnWith(model: Model): Promise<Turn> {
    const { recorder, admitSteering } = this.owner;
    const { signal } = this.stopper;
    const shown = new Set<string>();
    return {
      ...(await this.gate()),
      model,
      steps: { taken: 0 },
      admitSteering,
      wait: (milliseconds) => this.services.sleep(milliseconds, signal),
      notify: (notice) => {
        if (!shown.has(notice.title)) this.notify(notice);
        shown.add(notice.title);
      },
      record: (event) => {
        recorder.record(event);
        if (event.type === 'reply-ended') this.keepModel(model);
      },
    };
  }

  private notify(notice: Notice): void {
    this.owner.recorder.notify(notice);
    if (notice.remedy) this.owner.callAttention(notice.level === 'error' ? 'error' : 'pause', notice.title);
  }

  /** Once a model has answered, the chat stays with it, whatever becomes of the default. */
  private keepModel({ id }: Model): void {
    const { selection } = this.owner.log.state;
    if (selection.model !== undefined) return;
    this.owner.recorder.record({ type: 'selected', selection: { ...selection, model: id } });
  }
}
