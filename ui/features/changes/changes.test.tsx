import { act, render, screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { beforeEach, expect, test, vi } from 'vitest';
import { useChat } from '../../shell/chat-store';
import { useDialog } from '../../shell/dialogs';
import { useDraft } from '../../shell/draft-store';
import { host } from '../../testing/host';
import { ChangeFooter } from './change-footer';
import { ChangesButton } from './changes-button';
import { ChangesDialog } from './changes-dialog';
import { RewindDialog } from './rewind-dialog';
import { useSummaries } from './summaries';

const chatId = crypto.randomUUID();
const changeId = `${chatId}/1-a`;
const summary = { hasRecords: true, fileCount: 1, undone: {}, filesRestored: {} };
const edit = { kind: 'tool', tool: 'workspace/write_file', title: 'Edit a', state: 'completed' };
const press = async (name: string) => userEvent.click(await screen.findByRole('button', { name }));
const setActivity = (kind: string) => act(() => useChat.setState({ chat: { id: chatId, activity: { kind } } }));

beforeEach(() => {
  useSummaries.setState({}, true);
  host.handle({ 'changes/summary': () => summary });
  setActivity('idle');
});

test('an approved edit says why it cannot be reverted, and follows the host', async () => {
  host.handle({ 'changes/undo': () => Promise.reject(new Error('a has changed since.')) });
  render(<ChangeFooter {...{ chatId, changeId }} index={1} row={edit} />);
  expect(screen.getByText('Applied')).toBeVisible();
  await press('Revert: Edit a');
  expect(await screen.findByRole('alert')).toHaveTextContent('a has changed since.');
  host.notify('changes/changed', { chatId, summary: { ...summary, undone: { [changeId]: 'all' } } });
  expect(screen.getByText('Reverted')).toBeVisible();
  expect(screen.getByRole('button', { name: 'Redo: Edit a' })).toHaveFocus();
  expect(screen.queryByRole('alert')).toBeNull();
});

test.each([
  [{ fileCount: 2, unrestorableCount: 1 }, 'Changed 3 files · 1 cannot be restored', ['Show changes', 'Revert']],
  [{ folderCount: 1 }, 'Changed folders', ['Show changes', 'Revert']],
  [{ gap: 'The window closed.' }, 'Changes not fully tracked', ['Show changes']],
])('a command with %j offers Revert only for what can go back', async (record, text, buttons) => {
  host.handle({ 'changes/command': () => ({ fileCount: 0, folderCount: 0, unrestorableCount: 0, ...record }) });
  const row = { ...edit, state: 'failed', card: { kind: 'command', data: {} } };
  render(<ChangeFooter chatId={chatId} changeId={`${changeId}${text.length}`} index={1} row={row} />);
  expect(await screen.findByText(text)).toBeVisible();
  expect(screen.getAllByRole('button').map(({ textContent }) => textContent)).toEqual(buttons);
});

test('Open diff opens the one file of a change, and the review of several', async () => {
  const openDiff = vi.fn();
  host.handle({ 'editor/open-diff': openDiff });
  const proposal = 'a'.repeat(64);
  for (const fileCount of [1, 2]) {
    const card = { kind: 'diff', data: { proposal, fileCount, added: 1, removed: 0 } };
    render(<ChangeFooter {...{ chatId, changeId }} index={1} row={{ ...edit, title: fileCount, card }} />);
    await press(`Open diff: ${fileCount}`);
  }
  expect(openDiff.mock.calls).toEqual([[{ chatId, proposal, file: 0 }]]);
  expect(useDialog.getState()).toEqual({ name: 'review', row: 1 });
});

test('a fork shows what became of an inherited edit, and leaves Revert to the original', async () => {
  host.handle({
    'changes/summary': (asked) => ({ ...summary, undone: asked.chatId === chatId ? { [changeId]: 'all' } : {} }),
  });
  render(<ChangeFooter chatId={crypto.randomUUID()} changeId={changeId} index={1} row={edit} />);
  expect(await screen.findByText('Reverted in the original chat')).toBeVisible();
  expect(screen.queryByRole('button')).toBeNull();
});

test('the button stays without a count when all has been reverted', async () => {
  render(<ChangesButton chatId={chatId} />);
  expect(await screen.findByRole('button', { name: 'Changes: 1 file' })).toHaveTextContent('1');
  host.notify('changes/changed', { chatId, summary: { ...summary, fileCount: 0 } });
  expect(screen.getByRole('button', { name: 'Changes' }).textContent).toBe('');
});

test('the drawer asks for a long list in pages, and for one answer to a burst of changes', async () => {
  const all = Array.from({ length: 5000 }, (_, at) => ({ id: `${at}`, at, title: `Edit ${at}`, hasBackup: true }));
  const list = vi.fn(({ records }) => ({
    files: [],
    fileCount: 0,
    records: all.slice(0, records),
    recordCount: 5000,
    backupCount: 5000,
  }));
  const remove = vi.fn();
  host.handle({ 'changes/list': list, 'changes/remove-backups': remove });
  render(<ChangesDialog chatId={chatId} close={() => {}} />);
  expect(await screen.findAllByRole('listitem')).toHaveLength(20);
  for (let burst = 0; burst < 30; burst++) host.notify('changes/changed', { chatId });
  await press('Remove backup: Edit 3');
  await press('Cancel');
  expect([list.mock.calls.length, remove.mock.calls]).toEqual([3, []]);
  await press('Show more recorded changes');
  expect(await screen.findByText('Edit 119')).toBeVisible();
});

test('Rewind waits for an idle chat, lists again after a refusal, and returns the message to the draft', async () => {
  const plans = ['a', 'b'].map((path) => ({
    going: [{ path, action: 'restore' }],
    staying: [],
    digest: path,
  }));
  const rewind = vi.fn().mockRejectedValueOnce(new Error('Files changed.')).mockResolvedValue({ text: 'Old' });
  const close = vi.fn();
  host.handle({ 'changes/plan-rewind': () => plans.shift(), 'changes/rewind': rewind, 'chat/save-draft': () => {} });
  useDraft.setState({ chatId, draft: { text: 'Typed' } });
  setActivity('streaming');
  render(<RewindDialog chatId={chatId} row={2} close={close} />);
  await screen.findByRole('list', { name: 'Going back' });
  await press('Rewind');
  expect(rewind).not.toHaveBeenCalled();

  setActivity('idle');
  await press('Rewind');
  expect(await screen.findByRole('alert')).toHaveTextContent('Files changed.');
  expect(within(screen.getByRole('list')).getByText('b')).toBeVisible();
  await press('Rewind');
  await waitFor(() => expect(close).toHaveBeenCalled());
  expect(rewind.mock.calls.map(([{ files }]) => files)).toEqual(['a', 'b']);
  expect(useDraft.getState().draft.text).toBe('Old\nTyped');
});

test('files that go back alone lead to the place where that is undone', async () => {
  const rewind = vi.fn();
  const plan = { going: [{ path: 'a', action: 'restore' }], staying: [], digest: 'd' };
  host.handle({ 'changes/plan-rewind': () => plan, 'changes/rewind': rewind });
  const { container } = render(<RewindDialog chatId={chatId} row={2} close={() => {}} />);
  await screen.findByRole('list', { name: 'Going back' });
  await userEvent.click(container.querySelector('vscode-checkbox').shadowRoot.querySelector('label'));
  await press('Rewind');
  expect(await screen.findByRole('button', { name: 'Show changes' })).toBeVisible();
  expect(rewind.mock.calls).toEqual([[{ chatId, row: 2, conversation: false, files: 'd' }]]);
});
