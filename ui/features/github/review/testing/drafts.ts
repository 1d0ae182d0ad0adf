import type { DraftComment, DraftEdit, ReviewDraft } from '../../../../../shared/github-review';
import { host } from '../../../../testing/host';

export const pull = {
  repository: 'ada/cart',
  number: 7,
  title: 'Add <b>discounts</b>',
  url: 'https://github.example/ada/cart/pull/7',
  head: '1234567'.padEnd(40, 'a'),
};

const first = { revision: 1, by: 'agent' } as const;

export function commentOf(id: string, more?: Partial<DraftComment>): DraftComment {
  const excerpt = [
    { oldLine: 1, newLine: 1, text: 'let sum;' },
    { oldLine: 2, text: 'sum = 0;' },
    { newLine: 2, text: 'sum = 1;' },
    { newLine: 3, text: 'sum++;' },
  ];
  const anchor = {
    path: `${id}.ts`,
    side: 'RIGHT',
    startLine: 2,
    line: 3,
    hunkDigest: `digest-${id}`,
    excerpt,
  } as const;
  const state = { isOmitted: false, isOutdated: false, changed: first };
  return { ...anchor, ...state, id, body: `About ${id}`, evidence: [], ...more };
}

/** A host with one draft, in a chat of its own. */
export function hostDraft(more?: Partial<ReviewDraft>) {
  const chatId = crypto.randomUUID();
  const draft: ReviewDraft = {
    id: 'review-1',
    revision: 1,
    pull,
    event: 'COMMENT',
    eventChanged: first,
    summary: 'Two remarks.',
    summaryChanged: first,
    comments: [commentOf('c1'), commentOf('c2')],
    policy: [{ kind: 'agents-md', label: 'AGENTS.md', digest: 'f'.repeat(64) }],
    evidence: [{ kind: 'checks', label: '2 checks' }],
    ...more,
  };
  const comment = (id: string) => draft.comments.find((one) => one.id === id)!;
  const notify = () => host.notify('github-review/changed', { chatId, draftId: draft.id });

  function apply(edit: DraftEdit, by: 'user' | 'agent') {
    const changed = { revision: ++draft.revision, by };
    if (edit.kind === 'summary') Object.assign(draft, { summary: edit.summary, summaryChanged: changed });
    else if (edit.kind === 'event') Object.assign(draft, { event: edit.event, eventChanged: changed });
    else if (edit.kind === 'omit') Object.assign(comment(edit.id), { isOmitted: edit.isOmitted, changed });
    else Object.assign(comment(edit.id), { body: edit.body, suggestion: edit.suggestion ?? undefined, changed });
  }

  function save({ revision, edit }: { revision: number; edit: DraftEdit }) {
    const isConflict = 'id' in edit && comment(edit.id).changed.revision > revision;
    if (!isConflict) apply(edit, 'user');
    return { draft, isConflict };
  }

  host.handle({ 'github-review/draft': () => draft, 'github-review/edit': save });
  return { chatId, draft, apply, save, notify };
}
