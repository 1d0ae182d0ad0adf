import type { DraftEdit } from '../../../../shared/github-review';
import { pageDrafts } from '../../../shell/page-drafts';
import { rpc } from '../../../shell/rpc';
import { keyOf, loadDraft, type DraftPlace } from './loading';

export interface Wording {
  body: string;
  suggestion?: string;
}

/** What is in an open editor. */
export interface Unsaved extends Wording {
  /** The revision that last changed this part when the editor was opened. */
  revision: number;
}

/** Every other part is named by its comment's id. */
export const SUMMARY: string = 'summary';

// By the draft and not by its row, so that the words are in whichever of its cards is on screen.
const kept = pageDrafts<Record<string, Unsaved>>('review-edits-v1');

export function useUnsaved(place: DraftPlace): Record<string, Unsaved | undefined> {
  return kept.useDraft(keyOf(place)) ?? {};
}

/** `undefined` closes the editor. */
export function keepUnsaved(place: DraftPlace, part: string, unsaved: Unsaved | undefined): void {
  const parts = Object.entries(kept.read(keyOf(place)) ?? {}).filter(([other]) => other !== part);
  if (unsaved) parts.push([part, unsaved]);
  kept.write(keyOf(place), parts.length > 0 ? Object.fromEntries(parts) : undefined);
}

export function isSame(one: Wording, other: Wording): boolean {
  return one.body === other.body && one.suggestion === other.suggestion;
}

/** Returns the revision that holds the edit. */
export async function sendEdit(place: DraftPlace, revision: number, edit: DraftEdit): Promise<number> {
  const { draft, isConflict } = await rpc.request('github-review/edit', { ...place, revision, edit });
  await loadDraft(place);
  if (isConflict) throw new Error('Not saved, because this part was changed meanwhile.');
  return draft.revision;
}

/** Closes the editor, unless more was typed while the host was saving. */
export async function saveUnsaved(place: DraftPlace, part: string, unsaved: Unsaved): Promise<void> {
  const { body, suggestion = null } = unsaved;
  const edit: DraftEdit =
    part === SUMMARY ? { kind: 'summary', summary: body } : { kind: 'comment', id: part, body, suggestion };
  const revision = await sendEdit(place, unsaved.revision, edit);
  const now = kept.read(keyOf(place))?.[part];
  keepUnsaved(place, part, now && !isSame(now, unsaved) ? { ...now, revision } : undefined);
}
