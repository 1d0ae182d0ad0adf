import { create } from 'zustand';
import type { Draft } from '../../shared/attachments';
import { joinTexts } from '../../shared/drafts';
import { changeDraft, returnToDraft, useDraft } from '../shell/draft-store';
import { rpc } from '../shell/rpc';

// The text in the box: the draft, or an earlier prompt that was recalled in front of it.

interface Recall {
  /** The unsent draft, then the prompts from newest to oldest. Edits last until the recall ends. */
  entries: { text: string; edited?: boolean }[];
  position: number;
}

const useRecall = create<Recall>(() => ({ entries: [], position: 0 }));

useDraft.subscribe((now, before) => {
  if (now.chatId !== before.chatId) endRecall();
});

export function useMessageText(): string {
  const recalled = useRecall(recalledText);
  const draft = useDraft((state) => state.draft.text);
  return recalled ?? draft;
}

export function readMessageText(): string {
  return recalledText(useRecall.getState()) ?? useDraft.getState().draft.text;
}

export function writeMessageText(text: string): void {
  const { entries, position } = useRecall.getState();
  if (entries.length === 0) changeDraft({ text });
  else showRecall({ entries: entries.with(position, { text, edited: true }), position });
}

/** Takes the text out of the box. Whatever unsent text waited behind it comes back. */
export function clearMessage(also?: Partial<Draft>): void {
  const { entries, position } = useRecall.getState();
  endRecall();
  changeDraft({ ...also, text: unsentText(entries.toSpliced(position, 1, { text: '' })) });
}

/** Returns a message that had left the box to its chat's draft. */
export function giveBack(chatId: string, message: Draft): void {
  if (useDraft.getState().chatId === chatId) endRecall();
  returnToDraft(chatId, message);
}

export async function recallOlder(): Promise<void> {
  const { chatId, draft } = useDraft.getState();
  if (chatId && useRecall.getState().entries.length === 0) {
    const prompts = await rpc.request('chat/prompts', { chatId });
    const now = useDraft.getState();
    if (now.chatId !== chatId || now.draft.text !== draft.text) return;
    if (prompts.length === 0) return;
    useRecall.setState({ entries: [draft.text, ...prompts].map((text) => ({ text })) });
  }
  const { entries, position } = useRecall.getState();
  if (position + 1 < entries.length) showRecall({ entries, position: position + 1 });
}

export function recallNewer(): void {
  const { entries, position } = useRecall.getState();
  if (position > 0) showRecall({ entries, position: position - 1 });
}

function endRecall(): void {
  useRecall.setState({ entries: [], position: 0 });
}

function recalledText({ entries, position }: Recall): string | undefined {
  return entries[position]?.text;
}

function showRecall(recall: Recall): void {
  useRecall.setState(recall);
  changeDraft({ text: unsentText(recall.entries) });
}

/** An edited prompt is unsent work too, so it is kept along with the draft, shown or not. */
function unsentText([draft, ...prompts]: Recall['entries']): string {
  return joinTexts(...prompts.filter(({ edited }) => edited).map(({ text }) => text), draft?.text);
}
