import type { Params } from '../../../../../shared/contract';
import type { Change, DraftEdit, EditOutcome, ReviewDraft } from '../../../../../shared/github-review';
import type { ContextItem } from '../../../../core/context-source';
import { parseJson } from '../../../../core/json';
import { decodeText } from '../../../../core/log/storage';
import { oneLine } from '../../../../core/text';
import type { ReviewParts } from '../parts';
import { reviewDraft } from './format';
import { assertEditable, assertSound, commentOf, isUnseen, reword } from './rules';
import type { DraftStore } from './store';

const NOTED_EDITS = 10;
const NOTED_CHARACTERS = 300;

export async function editInCard(store: DraftStore, request: Params<'github-review/edit'>): Promise<EditOutcome> {
  const { chatId, draftId, revision, edit } = request;
  let isConflict = false;
  const draft = await store.update(chatId, draftId, (current) => {
    assertEditable(current);
    isConflict = isUnseen(lastChange(current, edit), revision, 'user');
    if (!isConflict) apply(current, edit, { revision: ++current.revision, by: 'user' });
  });
  return { draft, isConflict };
}

function lastChange(draft: ReviewDraft, edit: DraftEdit): Change {
  if (edit.kind === 'summary') return draft.summaryChanged;
  return edit.kind === 'event' ? draft.eventChanged : commentOf(draft, edit.id).changed;
}

function apply(draft: ReviewDraft, edit: DraftEdit, change: Change): void {
  if (edit.kind === 'summary') [draft.summary, draft.summaryChanged] = [edit.summary, change];
  else if (edit.kind === 'event') [draft.event, draft.eventChanged] = [edit.event, change];
  else {
    const comment = commentOf(draft, edit.id);
    if (edit.kind === 'omit') comment.isOmitted = edit.isOmitted;
    else reword(comment, edit);
    comment.changed = change;
    assertSound(comment);
  }
}

export async function readBatch({ chats }: ReviewParts, chatId: string, blob: string): Promise<ReviewDraft> {
  const { blobs } = await chats.logOf(chatId);
  const { data } = reviewDraft.safeParse(parseJson(decodeText(await blobs.get(blob))));
  if (!data) throw new Error('The stored copy of this review cannot be read.');
  return data;
}

/** Tells the model what the user has changed in each draft that is still to be sent. */
export async function editNotes(store: DraftStore, chatId: string): Promise<ContextItem[]> {
  return (await store.list(chatId)).flatMap((draft) => {
    const edits = userEdits(draft);
    if (draft.delivery || edits.length === 0) return [];
    const latest = edits.toSorted(([one], [other]) => other.revision - one.revision).slice(0, NOTED_EDITS);
    const text = [
      `The user has edited the review draft ${draft.id} in its card. Keep these edits, and read all of it with github_review_show:`,
      ...latest.map(([{ revision }, what]) => `- Revision ${revision}, ${oneLine(what, NOTED_CHARACTERS)}`),
    ].join('\n');
    return [{ key: `github-review:${draft.id}`, text, label: { kind: 'other', name: 'Your edits to a review' } }];
  });
}

function userEdits(draft: ReviewDraft): [Change, string][] {
  const parts: [Change, string][] = [
    [draft.eventChanged, `the decision: ${draft.event}`],
    [draft.summaryChanged, `the summary: ${draft.summary}`],
    ...draft.comments.map(({ id, body, isOmitted, changed }): [Change, string] => [
      changed,
      `comment ${id}: ${isOmitted ? '(omitted)' : body}`,
    ]),
  ];
  return parts.filter(([{ by }]) => by === 'user');
}
