import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../../../shared/errors';
import type { ReviewDraft } from '../../../../shared/github-review';
import { rpc } from '../../../shell/rpc';

export interface DraftPlace {
  chatId: string;
  draftId: string;
}

export interface Loaded {
  draft?: ReviewDraft;
  /** Why the last attempt failed. `draft` is then what an earlier one brought. */
  problem?: string;
}

/** It outlives the rows, so that one which scrolls back in has its height at once. */
const useLoaded = create<Record<string, Loaded & { request: number }>>(() => ({}));
let requests = 0;

async function load(key: string, answer: Promise<ReviewDraft>): Promise<void> {
  const request = ++requests;
  const outcome = await answer.then(
    (draft) => ({ draft, problem: undefined }),
    (error: unknown) => ({ problem: messageOf(error) }),
  );
  const held = useLoaded.getState()[key];
  if (!held || held.request < request) useLoaded.setState({ [key]: { ...held, ...outcome, request } });
}

export function keyOf({ chatId, draftId }: DraftPlace): string {
  return `${chatId}/${draftId}`;
}

export function loadDraft(place: DraftPlace): Promise<void> {
  return load(keyOf(place), rpc.request('github-review/draft', place));
}

export function loadBatch(chatId: string, batch: string): Promise<void> {
  return load(batch, rpc.request('github-review/batch', { chatId, batch }));
}

/** Follows the draft as it is now. */
export function useDraft({ chatId, draftId }: DraftPlace): Loaded {
  useEffect(() => {
    const place = { chatId, draftId };
    void loadDraft(place);
    return rpc.on('github-review/changed', (changed) => {
      if (keyOf(changed) === keyOf(place)) void loadDraft(place);
    });
  }, [chatId, draftId]);
  return useLoaded((loaded) => loaded[keyOf({ chatId, draftId })]) ?? {};
}

/** One revision, which never changes. */
export function useBatch(chatId: string, batch: string): Loaded {
  useEffect(() => {
    if (!useLoaded.getState()[batch]?.draft) void loadBatch(chatId, batch);
  }, [chatId, batch]);
  return useLoaded((loaded) => loaded[batch]) ?? {};
}

export function useIsLoaded(batch: string): boolean {
  return useLoaded((loaded) => loaded[batch]?.draft !== undefined);
}
