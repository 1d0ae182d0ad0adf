import { create } from 'zustand';
import { keepInPage, keptInPage } from './rpc';

export interface PageDrafts<Draft> {
  useDraft(key: string): Draft | undefined;
  read(key: string): Draft | undefined;
  /** `undefined` drops it. */
  write(key: string, draft: Draft | undefined): void;
}

const KEPT_DRAFTS = 20;

/** What the user has entered on cards and not sent. The latest few outlive their rows, their chats and a reload. */
export function pageDrafts<Draft>(name: string): PageDrafts<Draft> {
  type Drafts = Record<string, Draft | undefined>;
  const useDrafts = create<Drafts>(() => (keptInPage(name) as Drafts | undefined) ?? {});
  return {
    useDraft: (key) => useDrafts((drafts) => drafts[key]),
    read: (key) => useDrafts.getState()[key],
    write(key, draft) {
      const kept = Object.entries(useDrafts.getState()).filter(([other]) => other !== key);
      if (draft !== undefined) kept.push([key, draft]);
      useDrafts.setState(Object.fromEntries(kept.slice(-KEPT_DRAFTS)), true);
      keepInPage(name, useDrafts.getState());
    },
  };
}
