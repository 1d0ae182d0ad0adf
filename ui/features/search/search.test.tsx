import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import '.';
import { eventually } from '../../../shared/testing/waiting';
import { host } from '../../testing/host';
import { SearchDialog } from './search-dialog';

const chatId = crypto.randomUUID();
const status = { files: 2, bytes: 900, updatedAt: 1, gaps: [], skipped: [] };
const files = [
  { path: 'src/a.ts', passages: [{ startLine: 1, endLine: 8, preview: '<b>one</b>' }] },
  { path: 'b.ts', passages: [{ startLine: 20, endLine: 27, preview: 'two' }] },
];

function show(request: { query?: string; reindexes?: boolean }, handlers: object) {
  host.handle({ 'search/find': () => ({ files, status }), ...handlers });
  host.notify('search/show', request);
  render(<SearchDialog chatId={chatId} close={() => {}} />);
}

it('opens a result by keyboard', async () => {
  const open = vi.fn();
  show({ query: 'one' }, { 'search/open': open });
  expect(await screen.findByRole('group', { name: 'a.ts · src' })).toHaveTextContent('<b>one</b>');
  await userEvent.keyboard('{ArrowDown}{Enter}');
  await eventually(() => expect(open).toHaveBeenCalledWith({ path: 'b.ts', startLine: 20, endLine: 27 }));
});

it('re-indexes once, shows the progress, and says what cancelling left', async () => {
  const [reindex, cancel] = [vi.fn(), vi.fn()];
  // Like the host, this answers a search with the status that it last told.
  let latest: object = status;
  const tell = (change: object) => host.notify('search/status', (latest = { ...status, ...change }));
  const find = () => ({ files, status: latest });
  show({ reindexes: true }, { 'search/find': find, 'search/reindex': reindex, 'search/cancel': cancel });
  await screen.findByText(/2 files indexed, 1 KB/);
  tell({ progress: { done: 1, total: 4 } });
  expect(screen.getByRole('progressbar', { name: 'Indexing' })).toHaveValue(1);
  await userEvent.click(screen.getByRole('button', { name: 'Cancel' }));
  tell({ gaps: ['Indexing was cancelled.'] });
  expect(screen.getByText('The index is partial. Indexing was cancelled.')).toBeVisible();
  expect(screen.getByRole('button', { name: 'Re-index' })).toHaveFocus();
  expect([reindex.mock.calls.length, cancel.mock.calls.length]).toEqual([1, 1]);
});

it('says why it cannot search', async () => {
  show({ query: 'one' }, { 'search/find': () => Promise.reject(new Error('The index needs a trusted workspace.')) });
  expect(await screen.findByRole('alert')).toHaveTextContent('needs a trusted workspace');
});
