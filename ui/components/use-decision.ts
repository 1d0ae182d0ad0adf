import { useRef, useState, type MouseEvent, type RefObject } from 'react';
import type { Decision } from '../../shared/permissions';
import { reportProblem } from '../shell/problems';
import { rpc } from '../shell/rpc';

interface Deciding {
  /** For the element around the controls. */
  group: { ref: RefObject<HTMLDivElement | null>; onClickCapture(event: MouseEvent): void };
  isSent: boolean;
  /** The decision is not sent if `first` fails. */
  send(decision: Decision, first?: () => Promise<unknown>): void;
}

/** Answers the call that waits in `row`, once. */
export function useDecision(chatId: string, row: number): Deciding {
  const ref = useRef<HTMLDivElement>(null);
  const [isSent, setSent] = useState(false);

  function send(decision: Decision, first?: () => Promise<unknown>): void {
    if (isSent) return;
    setSent(true);
    // These controls are about to go. The focus stays with their row, and never passes to the next approval.
    ref.current?.closest('article')?.focus({ preventScroll: true });
    const decide = () => rpc.request('chat/decide', { chatId, row, ...decision });
    (first?.().then(decide) ?? decide()).catch((error: unknown) => {
      setSent(false);
      reportProblem(error);
    });
  }

  return { group: { ref, onClickCapture: ignoreRepeatedClick }, isSent, send };
}

/** The second half of a double click can land on the next approval, which takes this one's place. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}
