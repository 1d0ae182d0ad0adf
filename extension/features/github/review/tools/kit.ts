import * as z from 'zod';
import type { ToolContext } from '../../../../core/tool';
import type { DraftStore } from '../drafts/store';
import type { ReviewParts } from '../parts';
import type { Snapshots } from '../reading/snapshots';

/** What the review tools share. */
export interface Kit {
  parts: ReviewParts;
  store: DraftStore;
  snapshots: Snapshots;
}

export const SPECIALTY: string = 'github-review';

/** A large pull request takes dozens of requests, and a sign-in or another extension may wait for the user. */
export const DEADLINE_MS: number = 600_000;

const MOST_RESULT_TOKENS = 20_000;

export const draftId = z.string().optional().describe('By default the chat’s latest draft');
export const offset = z.int().min(0).optional().describe('Where to go on, as the last result says');

export function resultRoom({ maxResultTokens = Infinity }: ToolContext): number {
  return Math.min(maxResultTokens, MOST_RESULT_TOKENS);
}
