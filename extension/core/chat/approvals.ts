import type { Decision } from '../../../shared/permissions';
import { unlessAborted } from '../abort';
import type { Request } from '../agent/turn';
import { Serial } from '../serial';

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

  /** `onAnswered` is called when the last call that waited has its answer. */
  constructor(private readonly onAnswered: () => void) {}

  ask(row: number, request: Request, signal: AbortSignal): Promise<Decision> {
    const attendants: Attendant[] = [];
    const decision = new Promise<Decision>((answer) => this.waiting.set(row, { ...request, answer, attendants }));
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
      const { attendants, amend, draft } = this.requestIn(row);
      const decision = { ...given, review: given.review ?? draft?.review, reason: given.reason ?? draft?.reason };
      for (const attendant of attendants) await attendant.beforeDecision(decision, amend);
      const { answer } = this.requestIn(row);
      this.waiting.delete(row);
      if (this.waiting.size === 0) this.onAnswered();
      answer(decision);
    });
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
