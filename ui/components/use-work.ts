import { useRef, useState } from 'react';
import { messageOf } from '../../shared/errors';
import { announce } from './live-region';

export interface Work {
  /** `news` is announced if it succeeds. */
  start(work: () => Promise<unknown>, news?: string): void;
  isPending?: boolean;
  /** Why the last one failed. */
  problem?: string;
  dismiss(): void;
}

/** Runs the user's actions one at a time, ignoring those that come meanwhile. */
export function useWork(): Work {
  const [state, setState] = useState<Pick<Work, 'isPending' | 'problem'>>({});
  const isBusy = useRef(false);

  async function start(work: () => Promise<unknown>, news?: string): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setState({ isPending: true });
    try {
      await work();
      setState({});
      if (news) announce(news);
    } catch (error) {
      setState({ problem: messageOf(error) });
    }
    isBusy.current = false;
  }

  return { ...state, start, dismiss: () => setState({}) };
}
