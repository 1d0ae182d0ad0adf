import { create } from 'zustand';
import type { Answer } from '../../../shared/questions';
import { keepInPage, keptInPage } from '../../shell/rpc';

const KEY = 'answers-v1';
const KEPT_DRAFTS = 5;

type Drafts = Record<string, Answer[] | undefined>;

const useDrafts = create<Drafts>(() => (keptInPage(KEY) as Drafts | undefined) ?? {});
useDrafts.subscribe((drafts) => keepInPage(KEY, drafts));

/**
 * What the user has entered so far. The key names the questions and not their row, so it is still there when Continue asks
 * them again after a reload.
 */
export function useDraft(key: string): Answer[] | undefined {
  return useDrafts((drafts) => drafts[key]);
}

export function setDraft(key: string, answers: Answer[]): void {
  useDrafts.setState({ ...draftsBesides(key), [key]: answers }, true);
}

export function dropDraft(key: string): void {
  useDrafts.setState(draftsBesides(key), true);
}

function draftsBesides(key: string): Drafts {
  const others = Object.entries(useDrafts.getState()).filter(([other]) => other !== key);
  return Object.fromEntries(others.slice(-KEPT_DRAFTS));
}
