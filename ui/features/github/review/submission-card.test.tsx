import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { SUBMISSION_CARD, type ReviewDraft } from '../../../../shared/github-review';
import { deferred } from '../../../testing/deferred';
import { host } from '../../../testing/host';
import { keepUnsaved } from './edits';
import { SubmissionApproval, SubmissionCard } from './submission-card';
import { commentOf, hostDraft, pull } from './testing/drafts';

function Waiting({ chatId, batch }: { chatId: string; batch: string }) {
  const data = { draftId: 'review-1', pull, revision: 1, event: 'COMMENT', commentCount: 1, batch: batch.repeat(64) };
  const card = { kind: SUBMISSION_CARD, data };
  const row = { kind: 'tool', tool: 'github_review/submit', title: '', state: 'waiting', card } as const;
  return (
    <>
      <SubmissionCard chatId={chatId} index={3} row={row} card={card} />
      <SubmissionApproval chatId={chatId} index={3} row={row} canAllow />
    </>
  );
}

const canAllow = () => !screen.getByText('Allow once').hasAttribute('aria-disabled');

test('the whole batch shows as the source that is sent', async () => {
  const comments = Array.from({ length: 12 }, (_, at) => commentOf(`c${at + 1}`));
  comments[0] = commentOf('c1', {
    body: 'Fine <!-- @all -->\u200B',
    suggestion: '```',
    evidence: ['the failed check'],
  });
  const { chatId, draft } = hostDraft({ comments, event: 'APPROVE', summary: '[ok](https://a.example)' });
  host.handle({ 'github-review/batch': () => draft });
  const { container } = render(<Waiting chatId={chatId} batch="a" />);
  expect(await screen.findByText('[ok](https://a.example)')).toBeVisible();
  expect(screen.getByLabelText('Comment to send on c1.ts, lines 2–3').textContent).toContain(
    'Fine <!-- @all -->U+200B\n\n````suggestion\n```\n````',
  );
  const facts = [
    pull.title,
    pull.head,
    'Approve',
    'digest-c1',
    'the failed check',
    'About c12',
    'AGENTS.md',
    '2 checks',
  ];
  for (const fact of facts) expect(container).toHaveTextContent(fact);
});

test('it cannot be allowed before its batch has loaded, nor when another takes its place', async () => {
  const { chatId, draft } = hostDraft();
  host.handle({ 'github-review/batch': () => Promise.reject(new Error('It is missing.')) });
  const { rerender } = render(<Waiting chatId={chatId} batch="b" />);
  expect(canAllow()).toBe(false);
  await screen.findByText(/It is missing/);
  expect(canAllow()).toBe(false);
  host.handle({ 'github-review/batch': () => draft });
  await userEvent.click(screen.getByText('Retry'));
  await screen.findByText('About c1');
  expect(canAllow()).toBe(true);

  host.handle({ 'github-review/batch': () => deferred<ReviewDraft>().promise });
  rerender(<Waiting chatId={chatId} batch="c" />);
  expect(screen.queryByText('About c1')).toBeNull();
  expect(canAllow()).toBe(false);
});

test('it warns of edits that the batch lacks, saved or not', async () => {
  const { chatId, draft, apply, notify } = hostDraft();
  const batch = structuredClone(draft);
  host.handle({ 'github-review/batch': () => batch });
  keepUnsaved({ chatId, draftId: draft.id }, 'c2', { body: 'Mine', revision: 1 });
  render(<Waiting chatId={chatId} batch="d" />);
  expect(await screen.findByText(/have not saved/)).toBeVisible();
  apply({ kind: 'comment', id: 'c2', body: 'Mine' }, 'user');
  notify();
  expect(await screen.findByText(/has changed since/)).toBeVisible();
  expect(screen.queryByText(/have not saved/)).toBeNull();
  expect(screen.getByText('About c2')).toBeVisible();
});

test('a review that GitHub has otherwise than shown is not passed off as that batch', () => {
  const caveats = ['An earlier attempt arrived, without the later edits.'];
  const data = { url: 'https://github.example/ada/cart/pull/7', event: 'APPROVE', commentCount: 1, caveats };
  const row = { kind: 'tool', tool: 'github_review/submit', title: '', state: 'completed' } as const;
  render(<SubmissionCard chatId="chat" index={2} row={row} card={{ kind: SUBMISSION_CARD, data }} />);
  expect(screen.getByText(/without the later edits/)).not.toHaveTextContent('Approve');
});
