import { fireEvent, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Row } from '../../../shared/rows';
import { host } from '../../testing/host';
import { chatId, reply, tool, user } from '../testing/chat';
import { scrollTo, setActivity, showChat } from '../testing/transcript';
import { setEdit } from './edits';

vi.mock('../../features', () => ({ features: [] }));

const press = async (name: string) => userEvent.click(await screen.findByRole('button', { name }));
const editor = () => screen.findByRole('textbox', { name: 'Edit your text' });
const preview = { ...user('Start'), omitted: 12_345 } as Row;

function handle(...names: string[]) {
  const handler = vi.fn();
  host.handle(Object.fromEntries(names.map((name) => [name, (params) => handler(name, params)])));
  return handler;
}

test('a preview says what it leaves out, and opens, copies and edits all of it', async () => {
  const asked = handle('chat/open-row', 'editor/copy');
  host.handle({ 'chat/whole-row': () => user('Start and the rest') });
  await showChat([preview, reply('Answer', { reasoning: 'Thought', omittedReasoning: 1 })]);
  expect(screen.getByText(/12,345 more characters are not shown/)).toBeVisible();
  await press('Open whole message');
  await press('Copy your message');
  await press('Reasoning');
  await press('Open all reasoning');
  expect(asked.mock.calls).toEqual([
    ['chat/open-row', { chatId, row: 0 }],
    ['editor/copy', { text: 'Start and the rest' }],
    ['chat/open-row', { chatId, row: 1, reasoning: true }],
  ]);

  await press('Edit');
  expect(await editor()).toHaveValue('Start and the rest');
  expect(await editor()).toHaveFocus();
  const isUnhandled = fireEvent.keyDown(await editor(), { key: 'Escape' });
  expect(isUnhandled).toBe(false);
  expect(screen.getByText('Start').closest('article')).toHaveFocus();
});

test('an edit survives an input method’s keys, a refusal and its row being unmounted', async () => {
  onTestFinished(() => setEdit(chatId, 0, undefined));
  const resend = vi.fn().mockRejectedValueOnce(new Error('The disk is full.'));
  host.handle({ 'chat/resend': resend });
  await showChat([user('Old'), ...Array.from({ length: 60 }, () => tool())]);
  scrollTo(0);
  await press('Edit');
  await userEvent.keyboard('er');
  for (const key of ['Enter', 'Escape']) fireEvent.keyDown(await editor(), { key, isComposing: true });
  await userEvent.keyboard('{Enter}');
  expect(await screen.findByRole('alert')).toHaveTextContent('The disk is full.');

  await press('Jump to latest');
  await waitFor(() => expect(screen.queryByRole('textbox')).toBeNull());
  scrollTo(0);
  expect(await editor()).toHaveValue('Older');
  await press('Resend');
  expect(resend.mock.calls.map(([params]) => params)).toEqual(Array(2).fill({ chatId, row: 0, text: 'Older' }));
  await waitFor(() => expect(screen.queryByRole('button', { name: 'Jump to latest' })).toBeNull());
  expect(screen.queryByRole('textbox')).toBeNull();
});

test('only Copy and Fork work while the chat runs', async () => {
  const asked = handle('chat/resend', 'chat/restore', 'chat/fork');
  await showChat([user('Hi'), reply('Hello'), { kind: 'branch', reason: 'regenerated' }]);
  setActivity({ kind: 'streaming' });
  for (const name of ['Edit', 'Regenerate', 'Restore']) {
    expect(screen.getByRole('button', { name })).toHaveAttribute('aria-disabled', 'true');
    await press(name);
  }
  expect(screen.queryByRole('textbox')).toBeNull();
  await userEvent.click(screen.getAllByRole('button', { name: 'Fork' })[1]);
  setActivity({ kind: 'idle' });
  await press('Regenerate');
  await press('Restore');
  expect(asked.mock.calls).toEqual([
    ['chat/fork', { chatId, row: 1 }],
    ['chat/resend', { chatId, row: 1 }],
    ['chat/restore', { chatId, row: 2 }],
  ]);
});

test('replaced rows stay and say so, above a divider that says what happened', async () => {
  await showChat([user('Old'), tool(), { kind: 'branch', reason: 'edited' }, user('New')]);
  setActivity({ kind: 'idle' }, [{ start: 0, end: 2 }]);
  const articles = screen.getAllByRole('article');
  const names = articles.map((article) => article.getAttribute('aria-label'));
  expect(names).toEqual(['You, replaced', 'Tool: Read a.ts, replaced', 'Branch', 'You']);
  expect(articles[2]).toHaveTextContent(/Message edited.*Files were not changed back/);
});
