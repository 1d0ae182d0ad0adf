import { render, screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { DRAFT_CARD } from '../../../../shared/github-review';
import { deferred } from '../../../testing/deferred';
import { host } from '../../../testing/host';
import { DraftCard } from './draft-card';
import { commentOf, hostDraft, pull } from './testing/drafts';

function draw(chatId: string, revision = 1) {
  const card = { kind: DRAFT_CARD, data: { draftId: 'review-1', pull, revision } };
  const row = { kind: 'tool', tool: 'github_review/preview', title: '', state: 'completed' } as const;
  return render(<DraftCard chatId={chatId} index={2} row={row} card={card} />);
}

const comment = async (id: string) => within(await screen.findByRole('group', { name: RegExp(`omment on ${id}\\.`) }));
const press = async (id: string, name: string) =>
  userEvent.click(await (await comment(id)).findByRole('button', { name }));
const box = () => screen.getByRole('textbox', { name: 'Comment' });
const closed = () => waitFor(() => expect(screen.queryByRole('textbox')).toBeNull());

test('a comment stands on its marked lines with its replacement, and markup stays text', async () => {
  const body = '<img src=x> ![a](https://a.example)';
  const comments = [
    commentOf('c1', { body, suggestion: 'sum = 2;' }),
    commentOf('c2', { side: 'LEFT', line: 2, isOmitted: true, isOutdated: true }),
    commentOf('c3', { suggestion: '' }),
  ];
  const { container } = draw(hostDraft({ comments }).chatId);
  const one = await comment('c1');
  expect(one.getAllByRole('cell', { name: /commented/ }).map((cell) => cell.parentElement!.textContent)).toEqual([
    '2+sum = 1;',
    '3+sum++;',
  ]);
  expect(one.getByRole('group', { name: 'Suggestion for c1.ts, lines 2–3' })).toHaveTextContent('2+sum = 2;');
  expect(one.getByText(body)).toBeVisible();
  expect(container.querySelector('img, b')).toBeNull();
  expect(screen.getByRole('group', { name: 'Omitted comment on c2.ts, old line 2' })).toHaveTextContent('no longer');
  expect((await comment('c2')).queryByRole('button')).toBeNull();
  expect(screen.getByText('Suggests deleting lines 2–3')).toBeVisible();
});

test('text, suggestion, summary, decision and omission are edited in place, and the focus comes back', async () => {
  const { chatId, draft } = hostDraft();
  draw(chatId);
  await press('c1', 'Edit comment');
  await userEvent.keyboard(', mine');
  await press('c1', 'Add suggestion');
  expect(screen.getByRole('textbox', { name: /Suggested/ })).toHaveFocus();
  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  await closed();
  expect(draft.comments[0]).toMatchObject({ body: 'About c1, mine', suggestion: 'sum = 1;\nsum++;' });
  expect((await comment('c1')).getByRole('button', { name: 'Edit comment' })).toHaveFocus();

  await press('c1', 'Edit comment');
  await press('c1', 'Remove suggestion');
  await userEvent.click(screen.getByText('Save'));
  await closed();
  expect(draft.comments[0]!.suggestion).toBeUndefined();

  await press('c2', 'Omit comment');
  expect(await screen.findByText('1, and 1 omitted')).toBeVisible();
  expect(screen.getByRole('button', { name: 'Restore comment' })).toHaveFocus();
  await press('c2', 'Restore comment');
  await userEvent.selectOptions(screen.getByRole('combobox', { name: 'Decision' }), 'Request changes');
  await userEvent.click(screen.getByRole('button', { name: 'Edit summary' }));
  await userEvent.keyboard('!{Control>}{Enter}{/Control}');
  await closed();
  expect(draft).toMatchObject({
    event: 'REQUEST_CHANGES',
    summary: 'Two remarks.!',
    comments: [{}, { isOmitted: false }],
  });
});

test('typed words outlive Escape, their row, a failed save and a slow one', async () => {
  const { chatId, draft, save } = hostDraft();
  const { unmount } = draw(chatId);
  await press('c1', 'Edit comment');
  await userEvent.keyboard('{Escape}');
  await closed();
  await userEvent.keyboard('{Enter}!{Escape}');
  unmount();
  draw(chatId);
  expect(box()).toHaveValue('About c1!');

  host.handle({ 'github-review/edit': () => Promise.reject(new Error('The disk is full.')) });
  await userEvent.click(screen.getByText('Save'));
  expect(await screen.findByRole('alert')).toHaveTextContent('The disk is full.');

  const slow = deferred();
  host.handle({ 'github-review/edit': (params) => slow.promise.then(() => save(params)) });
  await userEvent.type(box(), '{Control>}{Enter}{/Control}?');
  slow.resolve();
  await waitFor(() => expect(screen.getByText('Save')).not.toHaveAttribute('aria-disabled'));
  expect(draft.comments[0]!.body).toBe('About c1!');
  expect(box()).toHaveValue('About c1!?');
  expect(screen.queryByText(/while you were editing/)).toBeNull();
});

test('when the agent revises a comment under edit, both versions show and the user chooses', async () => {
  const { chatId, draft, apply } = hostDraft();
  draw(chatId);
  await press('c1', 'Edit comment');
  await userEvent.keyboard('!');
  // The card has not heard of it when the user saves.
  apply({ kind: 'comment', id: 'c1', body: 'The agent’s words' }, 'agent');
  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  expect(await screen.findByRole('alert')).toHaveTextContent('Not saved');
  expect(screen.getByText('The agent’s words')).toBeVisible();
  expect(box()).toHaveValue('About c1!');
  expect(box()).toHaveFocus();
  await userEvent.click(screen.getByText('Replace with mine'));
  await closed();
  expect(draft.comments[0]!.body).toBe('About c1!');
});

test('a card that a revision has replaced folds, and opens on the current draft', async () => {
  const { chatId, apply, notify } = hostDraft();
  draw(chatId);
  await comment('c1');
  apply({ kind: 'summary', summary: 'Newer.' }, 'agent');
  notify();
  const unfold = await screen.findByRole('button', { name: 'Current draft' });
  expect(screen.queryByRole('group')).toBeNull();
  await userEvent.click(unfold);
  expect(screen.getByText('Newer.')).toBeVisible();
});

test('a submitted draft is read-only with its link, and keeps what was never saved', async () => {
  const { chatId, draft, notify } = hostDraft({ staleReason: 'HEAD moved.' });
  draw(chatId);
  expect(await screen.findByText(/HEAD moved/)).toBeVisible();
  await press('c1', 'Edit comment');
  await userEvent.keyboard('!');
  draft.delivery = { state: 'submitted', revision: 1, at: '', reviewId: 3, url: `${pull.url}#pullrequestreview-3` };
  notify();
  expect(await screen.findByRole('link', { name: 'Open the review' })).toHaveAttribute('href', draft.delivery.url);
  expect(box()).toHaveValue('About c1!');
  expect(box()).toHaveAttribute('readonly');
  await userEvent.click(screen.getByText('Discard'));
  expect([...screen.queryAllByRole('button'), ...screen.queryAllByRole('combobox')]).toEqual([]);
});

test('of many comments the first few are drawn, and any that is being edited', async () => {
  const { chatId } = hostDraft({ comments: Array.from({ length: 13 }, (_, at) => commentOf(`c${at + 1}`)) });
  const { unmount } = draw(chatId);
  await userEvent.click(await screen.findByText('Show 3 more comments'));
  expect(document.activeElement!.closest('.diff')).toHaveTextContent('c11.ts');
  await userEvent.click(screen.getAllByLabelText('Edit comment')[11]!);
  unmount();
  draw(chatId);
  expect(screen.getByLabelText('Comment')).toHaveValue('About c12');
  expect(screen.getByText('Show 1 more comment')).toBeVisible();
});

test('a draft that cannot be loaded says why, and can be asked for again', async () => {
  const { chatId, draft } = hostDraft();
  host.handle({ 'github-review/draft': () => Promise.reject(new Error('It is locked.')) });
  draw(chatId);
  expect(await screen.findByText(/It is locked/)).toBeVisible();
  host.handle({ 'github-review/draft': () => draft });
  await userEvent.click(screen.getByRole('button', { name: 'Retry' }));
  expect(await screen.findByText('Two remarks.')).toBeVisible();
  expect(screen.queryByText(/It is locked/)).toBeNull();
});

test('arrow keys that pass one decision on the way to the next end on the last', async () => {
  const { chatId, draft, save } = hostDraft();
  const slow = deferred();
  host.handle({ 'github-review/edit': (params) => slow.promise.then(() => save(params)) });
  draw(chatId);
  const decision = await screen.findByRole('combobox', { name: 'Decision' });
  await userEvent.selectOptions(decision, 'Approve');
  expect(decision).toHaveValue('APPROVE');
  await userEvent.selectOptions(decision, 'Request changes');
  slow.resolve();
  await waitFor(() => expect(draft.event).toBe('REQUEST_CHANGES'));

  host.handle({ 'github-review/edit': () => Promise.reject(new Error('The disk is full.')) });
  await userEvent.selectOptions(decision, 'Approve');
  expect(await screen.findByRole('alert')).toHaveTextContent('The disk is full.');
  expect(decision).toHaveValue('REQUEST_CHANGES');
});

test('a suggestion never starts from a line that was cut short', async () => {
  const excerpt = [{ newLine: 2, text: 'xx… [9 more characters]', isCut: true }];
  draw(hostDraft({ comments: [commentOf('c1', { line: 2, excerpt })] }).chatId);
  await press('c1', 'Edit comment');
  expect(screen.queryByRole('button', { name: 'Add suggestion' })).toBeNull();
});

test('a submitted draft says when GitHub has an earlier revision, or several copies', async () => {
  const delivery = { state: 'submitted', revision: 1, at: '', reviewId: 3, url: pull.url, copies: 2 } as const;
  draw(hostDraft({ revision: 2, delivery }).chatId);
  expect(await screen.findByText(/without the later edits.*posted 2 times/)).toBeVisible();
});
