import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { Draft } from '../../shared/attachments';
import { joinTexts, withMessage } from '../../shared/drafts';
import { reportProblem } from './problems';
import { rpc } from './rpc';

interface DraftState {
  /** Undefined until the host has answered. */
  chatId?: string;
  draft: Draft;
  /** The drafts of chats that left the screen, so that a message refused after the switch can still go back. */
  parked: Record<string, Draft>;
  /** Set while attachments are on their way in. Resolves to whether all of them arrived. */
  arriving?: Promise<boolean>;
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

/** Puts a message back into its chat's draft, ahead of anything written since. */
export function returnToDraft(chatId: string, message: Draft): void {
  changeDraftOf(chatId, withMessage(draftOf(chatId), message));
}

export function draftOf(chatId: string): Draft {
  const { chatId: shown, draft, parked } = useDraft.getState();
  return chatId === shown ? draft : (parked[chatId] ?? { text: '' });
}

/** For work that may end after its chat has left the screen. */
export function changeDraftOf(chatId: string, change: Partial<Draft>): void {
  const { chatId: shown, parked } = useDraft.getState();
  if (chatId === shown) return changeDraft(change);
  const draft = { ...draftOf(chatId), ...change };
  useDraft.setState({ parked: { ...parked, [chatId]: draft } });
  saveDraft(chatId, draft);
}

function saveDraft(chatId: string, draft: Draft): void {
  rpc.request('chat/save-draft', { chatId, draft }).catch(reportProblem);
}
