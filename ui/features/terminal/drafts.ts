import { create } from 'zustand';

interface Draft {
  /** Present while the command is being edited. */
  command?: string;
  reason?: string;
}

const NONE: Draft = {};
const useDrafts = create<Record<string, Draft>>(() => ({}));

/** What the user has typed in a card. It outlives the row. */
export function useDraft(chatId: string, row: number): [Draft, (change: Draft) => void] {
  const key = `${chatId}/${row}`;
  const draft = useDrafts((drafts) => drafts[key] ?? NONE);
  return [draft, (change) => useDrafts.setState({ [key]: { ...draft, ...change } })];
}
