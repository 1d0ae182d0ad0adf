import type { Attention } from '../../../shared/chats';
import type { Selection } from '../../../shared/models';
import type { Notice } from '../../../shared/notices';
import { unlessAborted } from '../abort';
import { runTurn } from '../agent/loop';
import type { Capabilities, Decision, Turn } from '../agent/turn';
import { noticeFor } from '../failure';
import type { ChatLog } from '../log/chat-log';
import type { Model } from '../model';
import { head } from '../text';
import type { Recorder } from './recorder';

export interface AgentServices {
  /** May ask the user for a key. Throws a `Failure` when the model cannot be used. */
  resolveModel(selection: Selection, signal: AbortSignal): Promise<Model>;
  capabilities(): Capabilities;
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
}

/** What a run needs of its chat. */
export interface RunOwner extends Pick<Turn, 'setActivity' | 'admitSteering'> {
  log: ChatLog;
  recorder: Recorder;
  callAttention(kind: Attention['kind'], text: string): void;
}

const ANNOUNCED_CHARACTERS = 2000;

/** The agent at work in one chat, from Send until it is idle again. One Stop ends all of its turns. */
export class Run {
  private readonly stopper = new AbortController();
  private readonly approvals = new Map<number, (decision: Decision) => void>();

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

  /** False when the call in `row` is not waiting for a decision. */
  decide(row: number, decision: Decision): boolean {
    const answer = this.approvals.get(row);
    if (!answer) return false;
    this.approvals.delete(row);
    this.owner.setActivity({ kind: 'tools' });
    answer(decision);
    return true;
  }

  /** Runs the open turn. Whatever goes wrong becomes a notice. True when the model has answered. */
  async takeTurn(): Promise<boolean> {
    const { log, recorder, callAttention } = this.owner;
    const { signal } = this.stopper;
    const { rowCount, selection } = log.state;
    try {
      const turn = await this.turnWith(await unlessAborted(this.services.resolveModel(selection, signal), signal));
      await runTurn(turn);
      if (log.state.endsWithRemedy) return false;
      callAttention('reply', head(turn.conversation.lastAnswer, ANNOUNCED_CHARACTERS));
      return true;
    } catch (error) {
      if (!signal.aborted) this.notify(noticeFor(error));
      else if (log.state.rowCount === rowCount) {
        recorder.notify({ level: 'info', title: 'Stopped before the model answered.', remedy: 'retry' });
      }
      return false;
    }
  }

  private async turnWith(model: Model): Promise<Turn> {
    const { log, recorder, setActivity, admitSteering } = this.owner;
    const { signal } = this.stopper;
    const shown = new Set<string>();
    return {
      model,
      signal,
      log,
      setActivity,
      admitSteering,
      conversation: await recorder.loadConversation(),
      capabilities: () => this.services.capabilities(),
      ask: (row, title) => this.ask(row, title),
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

  private ask(row: number, title: string): Promise<Decision> {
    const decision = new Promise<Decision>((resolve) => this.approvals.set(row, resolve));
    this.owner.setActivity({ kind: 'approval' });
    this.owner.callAttention('approval', title);
    return unlessAborted(decision, this.stopper.signal).finally(() => this.approvals.delete(row));
  }
}
