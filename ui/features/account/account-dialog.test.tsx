import { act, render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import type { Account } from '../../../shared/contract/account';
import { useChat } from '../../shell/chat-store';
import { chatStatus, firstChat, settle } from '../../testing/composer';
import { deferred } from '../../testing/deferred';
import { host } from '../../testing/host';
import { AccountDialog } from './account-dialog';

const user = userEvent.setup({ delay: null });
const press = async (name) => user.click(await screen.findByRole('button', { name }));
const gateway: Account = { server: 'gateway.test', gateway: 'LiteLLM', access: 'key', canSignIn: true };
const having = (...budgets) => ({ ...gateway, statement: { budgets, facts: {} } });
const setActivity = (kind) => act(() => useChat.setState({ chat: chatStatus({ activity: { kind } }) }));

function open(account: Account) {
  const read = vi.fn(() => account);
  host.handle({ 'account/read': read });
  useChat.setState({ chat: chatStatus(), isHidden: false });
  render(<AccountDialog chatId={firstChat} close={() => {}} />);
  return read;
}

it('words each kind of budget, and never shows a missing figure as zero', async () => {
  open(
    having(
      { name: 'Credit', remaining: 40 },
      { name: 'This key', spent: 25.5, limit: 100, remaining: 74.5, resets: 'monthly' },
      { name: 'You', spent: 3 },
      { name: 'Your team', spent: 11, limit: 10, remaining: -1 },
      { name: 'Other', limit: 5 },
    ),
  );
  expect((await screen.findAllByRole('listitem')).map(({ textContent }) => textContent.trim())).toEqual([
    'Credit $40.00 left',
    'This key $74.50 left $25.50 of $100.00 spent. Resets monthly.',
    'You $3.00 spent No limit of its own.',
    'Your team Used up $11.00 of $10.00 spent.',
    'Other Not reported The limit is $5.00.',
  ]);
});

it('says so where a server offers nothing, but not where it could not be asked', async () => {
  const plain: Account = { server: 'plain.test', access: 'key', canSignIn: false };
  const read = open(plain);
  await screen.findByText(/plain.test offers no balance/);
  expect(screen.queryByRole('button', { name: 'Sign in' })).toBeNull();
  read.mockReturnValue({ ...plain, problem: 'Cannot reach plain.test.' });
  await press('Refresh');
  await screen.findByText('Cannot reach plain.test.');
  expect(screen.queryByText(/offers no balance/)).toBeNull();
});

it('reads again after a turn, but only once the view is in sight', async () => {
  const read = open(having({ name: 'Credit', remaining: 2 }));
  await screen.findByText('$2.00 left');
  read.mockReturnValue(having({ name: 'Credit', remaining: 1 }));
  setActivity('streaming');
  setActivity('idle');
  await screen.findByText('$1.00 left');

  act(() => useChat.setState({ isHidden: true }));
  setActivity('streaming');
  setActivity('idle');
  await settle();
  expect(read).toHaveBeenCalledTimes(2);
  act(() => useChat.setState({ isHidden: false }));
  await eventually(() => expect(read).toHaveBeenCalledTimes(3));
});

it('one button signs in, cancels and signs out', async () => {
  const read = open({ ...gateway, access: 'no-key' });
  const waiting = deferred<boolean>();
  host.handle({ 'account/sign-in': () => waiting.promise, 'account/cancel-sign-in': () => waiting.resolve(false) });
  const button = await screen.findByRole('button', { name: 'Sign in' });
  await press('Sign in');
  await press('Cancel sign-in');
  await screen.findByRole('button', { name: 'Sign in' });
  await settle();

  host.handle({ 'account/sign-in': () => true, 'account/sign-out': () => 'Revoke it there too.' });
  read.mockReturnValue({ ...gateway, access: 'signed-in' });
  await press('Sign in');
  expect(await screen.findByRole('button', { name: 'Sign out' })).toBe(button);
  await press('Sign out');
  await screen.findByText('Revoke it there too.');
});

it('shows why a sign-in failed', async () => {
  open({ ...gateway, access: 'no-key' });
  host.handle({ 'account/sign-in': () => Promise.reject(new Error('The sign-in was not finished in 5 minutes.')) });
  await press('Sign in');
  expect(await screen.findByRole('alert')).toHaveTextContent('not finished in 5 minutes');
});
