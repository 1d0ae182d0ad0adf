import { useEffect } from 'react';
import { create } from 'zustand';
import type { TurnUsage } from '../../../shared/usage';
import { rpc } from '../../shell/rpc';
import { useChatUsage } from './chat-usage';

const PAGE = 100;

interface PastTurns {
  chatId?: string;
  turns: Record<number, TurnUsage>;
}

const usePast = create<PastTurns>(() => ({ turns: {} }));
/** For each page that was asked for, the row of the latest turn at that time. Turns before that one are final. */
let asked = new Map<number, number>();

/** Undefined for a message that steered a turn, or that is yet to start one. */
export function useTurnUsage(chatId: string, row: number): TurnUsage | undefined {
  const latest = useChatUsage(chatId, ({ turn }) => (turn?.row === row ? turn : undefined));
  const latestRow = useChatUsage(chatId, ({ turn }) => turn?.row) ?? -1;
  const past = usePast((state) => (state.chatId === chatId ? state.turns[row] : undefined));

  useEffect(() => {
    // The latest is kept too, so that its line stays while the final figures load.
    if (latest) keep(chatId, [latest]);
    else if (row < latestRow) loadPage(chatId, row, latestRow);
  }, [chatId, row, latest, latestRow]);

  return latest ?? past;
}

function switchTo(chatId: string): void {
  if (usePast.getState().chatId === chatId) return;
  asked = new Map();
  usePast.setState({ chatId, turns: {} });
}

function keep(chatId: string, turns: TurnUsage[]): void {
  switchTo(chatId);
  usePast.setState((state) => ({
    turns: { ...state.turns, ...Object.fromEntries(turns.map((turn) => [turn.row, turn])) },
  }));
}

function loadPage(chatId: string, row: number, latestRow: number): void {
  switchTo(chatId);
  const start = row - (row % PAGE);
  const pages = asked;
  if (row < (pages.get(start) ?? -1)) return;
  pages.set(start, latestRow);
  rpc.request('usage/turns', { chatId, start, count: PAGE }).then(
    (turns) => pages === asked && keep(chatId, turns),
    // The line stays absent, and is asked for again when its row next comes into view.
    () => pages.delete(start),
  );
}
