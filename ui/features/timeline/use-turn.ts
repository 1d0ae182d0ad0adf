import { useEffect, useState } from 'react';
import { messageOf } from '../../../shared/errors';
import type { TurnTimeline } from '../../../shared/timeline';
import { rpc } from '../../shell/rpc';

const REFRESH_MS = 1000;

interface Loaded {
  turn?: TurnTimeline;
  problem?: string;
}

/** Undefined until the first answer. It follows a turn that runs, and keeps the last one while another loads. */
export function useTurn(chatId: string, row: number | undefined): Loaded | undefined {
  const [loaded, setLoaded] = useState<Loaded>();

  useEffect(() => {
    let isCurrent = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function load(at: number | undefined): Promise<void> {
      const answer: Loaded = await rpc.request('timeline/turn', { chatId, row: at }).then(
        (turn) => ({ turn }),
        (error) => ({ problem: messageOf(error) }),
      );
      if (!isCurrent) return;
      setLoaded(answer);
      if (answer.turn?.outcome === 'running') timer = setTimeout(load, REFRESH_MS, answer.turn.row);
    }
    void load(row);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [chatId, row]);

  return loaded;
}
