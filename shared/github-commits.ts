import type { DiffCardData } from './cards';

export interface CommitCardData {
  repository: string;
  branch: string;
  parent: string;
  message: string;
  diff: DiffCardData;
  /** What to know before approving. */
  notes: string[];
  /** Once it is on the branch. */
  commit?: { sha: string; url: string; editorUrl?: string };
}

export interface PullCardData {
  repository: string;
  head: string;
  base: string;
  commitCount: number;
  title: string;
  /** The blob that holds its Markdown, unless that is empty. */
  body?: string;
  isDraft: boolean;
  /** Once it is open. */
  pull?: { number: number; url: string };
}

/** For a new branch, and for a commit through Source Control. */
export interface GitFactsCardData {
  facts: Record<string, string>;
  message?: string;
  note?: string;
  link?: { text: string; url: string };
}
