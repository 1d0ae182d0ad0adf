import { useEffect } from 'react';
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { ChangesSummary } from '../../../shared/contract/changes';
import { rpc } from '../../shell/rpc';

/** By chat. A key without a value has been asked for. */
export const useSummaries: UseBoundStore<StoreApi<Record<string, ChangesSummary | undefined>>> = create(() => ({}));

rpc.on('changes/changed', ({ chatId, summary }) => summary && useSummaries.setState({ [chatId]: summary }));

/** Undefined until the host has answered. */
export function useSummary<Part>(chatId: string, select: (summary: ChangesSummary) => Part): Part | undefined {
  useEffect(() => load(chatId), [chatId]);
  return useSummaries(({ [chatId]: summary }) => summary && select(summary));
}

/** In a fork, this may be the chat that it came from. */
export function ownerOf(changeId: string): string {
  return changeId.slice(0, changeId.indexOf('/'));
}

function load(chatId: string): void {
  if (chatId in useSummaries.getState()) return;
  useSummaries.setState({ [chatId]: undefined });
  rpc.request('changes/summary', { chatId }).then(
    // One that was announced meanwhile is the newer.
    (summary) => useSummaries.setState((known) => ({ [chatId]: known[chatId] ?? summary })),
    // Nobody asked for this. The drawer names the cause, and the next change brings a summary.
    () => {},
  );
}
