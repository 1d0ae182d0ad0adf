import type { Decision } from '../../../shared/permissions';
import { unlessAborted } from '../abort';
import type { Request } from '../agent/turn';
import { Serial } from '../serial';
import { BY_MESSAGE } from '../tool';

/** Holds text of the user's that a waiting call does not have yet. */
export interface Attendant {
  /** The last chance to amend. If it throws, the call goes on waiting. */
  beforeDecision(decision: Decision, amend: Request['amend']): Promise<void>;
  /** The call was answered or stopped. */
  onEnded(): void;
}

type Draft = Pick<Decision, 'review' | 'reason'>;
type Waiting = Request & { answer(decision: Decision): void; attendants: Attendant[]; draft?: Draft };

/** The calls of one run that wait for the user. Amendments and decisions take effect in the order in which they come. */
export class Approvals {
  private readonly waiting = new Map<number, Waiting>();
  private readonly inOrder = new Serial();

  /** `onChange` is told what the run waits for, whenever a call asks or has its answer. */
  constructor(private readonly onChange: (activity: 'approval' | 'question' | 'tools') => void) {}

  ask(row: number, request: Request, signal: AbortSignal): Promise<Decision> {
    const attendants: Attendant[] = [];
    const decision = new Promise<Decision>((answer) => this.waiting.set(row, { ...request, answer, attendants }));
    this.report();
    return unlessAborted(decision, signal).finally(() => {
      this.waiting.delete(row);
      for (const attendant of attendants) attendant.onEnded();
    });
  }

  attend(row: number, attendant: Attendant): void {
    this.requestIn(row).attendants.push(attendant);
  }

  amend(row: number, file: number, text: string): Promise<void> {
    return this.inOrder.run(() => this.requestIn(row).amend(file, text));
  }

  /** What the user has chosen so far. It holds whichever button answers, unless that says otherwise. */
  draft(row: number, draft: Draft): Promise<void> {
    return this.inOrder.run(async () => void (this.requestIn(row).draft = draft));
  }

  decide(row: number, given: Decision): Promise<void> {
    return this.inOrder.run(async () => {
      const { attendants, amend, draft, checkAnswer } = this.requestIn(row);
      if (given.allowed) checkAnswer?.(given.answer);
      const decision = { ...given, review: given.review ?? draft?.review, reason: given.reason ?? draft?.reason };
      for (const attendant of attendants) await attendant.beforeDecision(decision, amend);
      this.settle(row, decision);
    });
  }

  /** The user has sent a message instead of answering. Approvals go on waiting. */
  passOverQuestions(): void {
    for (const [row, { checkAnswer }] of this.waiting) {
      if (checkAnswer) this.settle(row, { allowed: false, answer: BY_MESSAGE });
    }
  }

  private settle(row: number, decision: Decision): void {
    const { answer } = this.requestIn(row);
    this.waiting.delete(row);
    this.report();
    answer(decision);
  }

  private report(): void {
    const requests = [...this.waiting.values()];
    if (requests.length === 0) this.onChange('tools');
    else this.onChange(requests.every(({ checkAnswer }) => checkAnswer) ? 'question' : 'approval');
  }

  private requestIn(row: number) {
    const request = this.waiting.get(row);
    if (!request) throw new NotWaiting();
    return request;
  }
}

export class NotWaiting extends Error {
  constructor() {
    super('This request is no longer waiting for an answer.');
  }
}
