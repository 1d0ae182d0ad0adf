import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { Draft } from '../../shared/attachments';
import { reportProblem } from './problems';
import { rpc } from './rpc';

interface DraftState {
  /** Undefined until the host has answered. */
  chatId?: string;
  draft: Draft;
  /** The drafts of chats that left the screen, so that a message refused after the switch can still go back. */
  parked: Record<string, Draft>;
}

/** What the user has written and not sent. */
export const useDraft: UseBoundStore<StoreApi<DraftState>> = create<DraftState>(() => ({
  draft: { text: '' },
  parked: {},
}));

export function changeDraft(change: Partial<Draft>): void {
  const { chatId, draft: before } = useDraft.getState();
  const draft = { ...before, ...change };
  useDraft.setState({ draft });
  if (chatId) saveDraft(chatId, draft);
}

export function openDraft(chatId: string, stored: Draft): void {
  const { chatId: leaving, draft, parked } = useDraft.getState();
  // What is on screen is newer than what the host has of it.
  if (leaving === chatId) return;
  useDraft.setState({ chatId, draft: stored, parked: leaving ? { ...parked, [leaving]: draft } : parked });
  if (!leaving && draft.text) changeDraft({ text: joinTexts(stored.text, draft.text) });
}

/** Puts text that could not be sent back into its chat's draft, ahead of anything typed since. */
export function returnToDraft(chatId: string, text: string): void {
  const { chatId: shown, draft, parked } = useDraft.getState();
  if (chatId === shown) return changeDraft({ text: joinTexts(text, draft.text) });
  saveDraft(chatId, { ...parked[chatId], text: joinTexts(text, parked[chatId]?.text) });
}

function saveDraft(chatId: string, draft: Draft): void {
  rpc.request('chat/save-draft', { chatId, draft }).catch(reportProblem);
}

export function joinTexts(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n');
}
