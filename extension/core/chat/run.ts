import type { Attention } from '../../../shared/chats';
import type { Selection, Strategy } from '../../../shared/models';
import type { Notice } from '../../../shared/notices';
import { unlessAborted } from '../abort';
import type { Permissions } from '../agent/permission';
import type { Capabilities, GateContext, Turn } from '../agent/turn';
import { noticeFor } from '../failure';
import type { ChatLog } from '../log/chat-log';
import type { Model, ModelLimits } from '../model';
import { head } from '../text';
import type { Tool } from '../tool';
import { Approvals } from './approvals';
import type { Recorder } from './recorder';

export interface AgentServices {
  /** May ask the user for a key. Throws a `Failure` when the model cannot be used. */
  resolveModel(selection: Selection, signal: AbortSignal): Promise<Model>;
  capabilities(): Capabilities | Promise<Capabilities>;
  permissions: Permissions;
  defaultStrategy?(): Strategy;
  /** Takes a turn in the model's place while the chat is routed to a remote agent. Resolves to what to announce. */
  answerRouted?(gate: GateContext): Promise<string>;
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
}

/** What a run needs of its chat. */
export interface RunOwner extends Pick<Turn, 'chatId' | 'setActivity' | 'admitSteering'> {
  log: ChatLog;
  recorder: Recorder;
  /** Never rejects. */
  save(): Promise<void>;
  /** Records the next queued message. False when there is none. */
  admitNext(): boolean;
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
    try {
      const { runOwnCall } = await import('../agent/calls');
      await runOwnCall(await this.gate(), tool, input, { byUser: true });
    } finally {
      await this.endTurn();
    }
  }

  /** Stop ends the work without an error. */
  async withModel(work: (turn: Turn) => Promise<void>): Promise<void> {
    try {
      await work(await this.openTurn());
    } catch (error) {
      if (!this.isStopped) throw error;
      this.owner.callAttention('stop', '');
    }
  }

  /** The turn for what was just recorded, then one for each queued message while the model goes on answering. */
  async takeTurns(): Promise<void> {
    this.keepStrategy();
    let isAnswered: boolean;
    do {
      this.owner.recorder.record({ type: 'turn-started' });
      isAnswered = await this.takeTurn();
      await this.endTurn();
    } while (isAnswered && !this.isStopped && this.owner.admitNext());
  }

  async takeQueuedTurns(): Promise<void> {
    const { log, admitNext } = this.owner;
    if (!this.isStopped && !log.state.endsWithRemedy && admitNext()) await this.takeTurns();
  }

  /** Runs the open turn. Whatever goes wrong becomes a notice. True when the model has answered. */
  private async takeTurn(): Promise<boolean> {
    const { log, callAttention } = this.owner;
    const { signal } = this.stopper;
    const { rowCount } = log.state;
    try {
      const news = await this.answer();
      if (log.state.endsWithRemedy) return false;
      callAttention('reply', head(news, ANNOUNCED_CHARACTERS));
      return true;
    } catch (error) {
      if (signal.aborted) this.noteStop(log.state.rowCount > rowCount);
      else this.notify(noticeFor(error));
      return false;
    }
  }

  /** Resolves to what to announce. */
  private async answer(): Promise<string> {
    const { answerRouted } = this.services;
    if (answerRouted && this.owner.log.state.selection.agents?.route) return answerRouted(await this.gate());
    const turn = await this.openTurn();
    const { runTurn } = await import('../agent/loop');
    await runTurn(turn);
    return [turn.caveat, turn.conversation.lastAnswer].filter(Boolean).join('\n\n');
  }

  /** An idle chat is a saved chat, which a reload finds whole. */
  private endTurn(): Promise<void> {
    this.owner.recorder.record({ type: 'turn-ended' });
    return this.owner.save();
  }

  /** From its first turn a chat has a strategy of its own, so the gate reads the log alone and no setting loosens it. */
  private keepStrategy(): void {
    const { log, recorder } = this.owner;
    const { selection } = log.state;
    const strategy = selection.strategy ?? this.services.defaultStrategy?.();
    if (strategy !== selection.strategy) recorder.record({ type: 'selected', selection: { ...selection, strategy } });
  }

  private noteStop(hasAnswered: boolean): void {
    const { recorder, callAttention } = this.owner;
    if (!hasAnswered) recorder.notify({ level: 'info', title: 'Stopped before the model answered.', remedy: 'retry' });
    callAttention('stop', '');
  }

  /** Without `limits`, as for a call by hand, those of the chat's chosen model count. */
  private async gate(limits?: ModelLimits): Promise<GateContext> {
    const { chatId, log, recorder, setActivity, callAttention } = this.owner;
    const { signal } = this.stopper;
    const { forModel, limitsIfKnown } = await import('../agent/prompt-size');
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
        const { selection } = log.state;
        return forModel(all, selection, limits ?? limitsIfKnown(all.limitsOf, selection));
      },
      ask: (row, request) => {
        const decision = this.approvals.ask(row, request, signal);
        callAttention(request.checkAnswer ? 'question' : 'approval', request.title);
        return decision;
      },
    };
  }

  private async openTurn(): Promise<Turn> {
    const { log, recorder, admitSteering, callAttention } = this.owner;
    const { signal } = this.stopper;
    const model = await unlessAborted(this.services.resolveModel(log.state.selection, signal), signal);
    const shown = new Set<string>();
    return {
      ...(await this.gate(model.limits)),
      model,
      steps: { taken: 0 },
      admitSteering,
      callToDialog: (text) => callAttention('dialog', text),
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
