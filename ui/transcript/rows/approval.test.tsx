import { fireEvent, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import { host } from '../../testing/host';
import { chatId, tool } from '../testing/chat';
import { setActivity, showChat } from '../testing/transcript';

const button = (name: string) => screen.getByRole('button', { name });
const lasting = () => screen.queryAllByRole('button', { name: /^Always|this chat$/ }).map((each) => each.textContent);

async function showCard(row = {}, standing = {}) {
  const [decide, review] = [vi.fn(), vi.fn()];
  host.handle({ 'chat/decide': decide, 'permissions/review': review, 'permissions/standing': () => standing });
  await showChat([tool({ state: 'waiting', ...row })]);
  return { decide, review };
}

async function showMore(awaited: RegExp = /later calls of workspace\/read_file/) {
  await userEvent.click(button('More choices'));
  await screen.findByText(awaited);
}

it.each([
  ['Allow for this chat', { allowed: true, remember: 'chat' }],
  ['Always allow', { allowed: true, remember: 'always' }],
  ['Always deny', { allowed: false, remember: 'always', reason: 'No' }],
])(
  'sends %s once, not on the second half of a double click, and leaves the focus on the row',
  async (name, decision) => {
    const { decide } = await showCard();
    expect(lasting()).toEqual([]);
    await userEvent.type(screen.getByRole('textbox', { name: 'Reason for denying' }), 'No');
    await showMore();
    fireEvent.click(button(name), { detail: 2 });
    await userEvent.click(button('Review full context'));
    expect(decide).not.toHaveBeenCalled();
    await userEvent.click(button(name));
    expect(screen.getByRole('article')).toHaveFocus();
    await userEvent.click(button('Allow once'));
    expect(decide.mock.calls).toEqual([[{ chatId, row: 0, ...decision }]]);
  },
);

it('shows a caution, and cannot allow such a call for good', async () => {
  await showCard({ caution: 'It may hold secrets.' });
  expect(screen.getByRole('group', { name: 'Approval' })).toHaveTextContent('It may hold secrets.');
  await showMore();
  expect(lasting()).toEqual(['Always deny']);
});

it('offers no rule for the user’s own call, but its full context', async () => {
  const { review } = await showCard({ byUser: true });
  expect(screen.queryByRole('button', { name: 'More choices' })).toBeNull();
  await userEvent.click(button('Review full context'));
  expect(review).toHaveBeenCalledWith({ chatId, row: 0 });
});

it('says that it replaces Always ask, which a rule for one chat would not outrank', async () => {
  await showCard({}, { rule: 'ask' });
  await showMore(/in place of your Always ask rule/);
  expect(lasting()).toEqual(['Always allow', 'Always deny']);
});

it('offers no rule while none can be saved', async () => {
  await showCard({}, { problem: { kind: 'damaged', message: 'Damaged.' } });
  await showMore(/Damaged/);
  expect(lasting()).toEqual([]);
});

it.each(['elsewhere', 'read-only'] as const)('offers no answer while the chat is %s', async (kind) => {
  await showCard();
  setActivity({ kind });
  expect(screen.queryByRole('group', { name: 'Approval' })).toBeNull();
  setActivity({ kind: 'approval' });
  expect(await screen.findByRole('button', { name: 'Allow once' })).toBeInTheDocument();
});
