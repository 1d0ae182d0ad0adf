import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import type { FileDiff } from '../../../shared/cards';
import { useDialog } from '../../shell/dialogs';
import { host } from '../../testing/host';
import { DiffCard } from './diff-card';

const chatId = '3f0c7a52-6c1e-4b0e-9a57-0d6a1c2b3e4f';
const proposal = 'a'.repeat(64);

function draw(files: object[], totals: object = { fileCount: 1, added: 2, removed: 1 }) {
  const card = { kind: 'diff', data: { proposal, files, ...totals } };
  render(
    <DiffCard chatId={chatId} index={4} row={{ kind: 'tool', tool: 'a/b', title: '', state: 'waiting' }} card={card} />,
  );
}

const bare = { added: 0, removed: 0, hunks: [], omittedLines: 0 };

function show(lines: string[], more?: Partial<FileDiff>) {
  const hunks = [{ oldStart: 7, newStart: 9, lines }];
  const file = { path: 'a.ts', action: 'edit', added: 2, removed: 1, hunks, omittedLines: 0, ...more };
  draw([file]);
  return screen.getAllByRole('row').map((row) => row.textContent);
}

test('lines have numbers and signs, not only colours', () => {
  expect(show([' a', '-b', '+c', '+d', ' e'])).toEqual(['9a', '8−b', '10+c', '11+d', '12e']);
  expect(screen.getByRole('img', { name: '2 lines added, 1 removed' })).toBeVisible();
});

test('characters that hide or reorder text are spelled out, in lines and in the path', () => {
  const rows = show(['+a\u202Eb\u200B\u{E0041}\r\u00A0\té \r'], { path: 'a\u202Est.exe' });
  expect(rows).toEqual(['9+aU+202EbU+200BU+E0041U+000DU+00A0\té ']);
  expect(screen.getAllByText('U+202E')).toHaveLength(2);
});

test('omitted lines and the note are stated, and the whole diff can be opened', async () => {
  const open = vi.fn();
  host.handle({ 'editor/open-diff': open });
  show(['+a'], { omittedLines: 1200, note: 'Also saves your changes.' });
  expect(screen.getByText(/1,200 lines not shown/)).toBeVisible();
  expect(screen.getByText('Also saves your changes.')).toBeVisible();
  await userEvent.click(screen.getByRole('button', { name: 'Open diff' }));
  expect(open).toHaveBeenCalledWith({ chatId, proposal, file: 0 });
});

test('every action is named, and the files that are left out are counted and can be reviewed', async () => {
  const files = [
    { ...bare, action: 'create', path: 'new.ts', added: 1 },
    { ...bare, action: 'delete', path: 'old.ts', removed: 4 },
    { ...bare, action: 'move', path: 'to.ts', from: 'from.ts' },
    { ...bare, action: 'create-folder', path: 'lib' },
  ];
  draw(files, { fileCount: 9, added: 1200, removed: 7 });
  for (const text of ['new file', 'deleted', 'moved from from.ts', 'new folder', '5 more files', '9 files']) {
    expect(screen.getByText(text)).toBeVisible();
  }
  expect(screen.getByRole('img', { name: '1,200 lines added, 7 removed' })).toBeVisible();
  expect(screen.getAllByRole('button', { name: 'Open diff' })).toHaveLength(2);
  await userEvent.click(screen.getByRole('button', { name: 'Review' }));
  expect(useDialog.getState()).toEqual({ name: 'review', row: 4 });
});

test('a single move has nothing to review', () => {
  draw([{ ...bare, action: 'move', path: 'to.ts', from: 'from.ts' }], { fileCount: 1, added: 0, removed: 0 });
  expect(screen.queryByRole('button')).toBeNull();
});

test('a binary file has its size in place of a diff', () => {
  draw([{ ...bare, action: 'create', path: 'a.png', binarySize: 12_000 }], { fileCount: 1, added: 0, removed: 0 });
  expect(screen.getByText('new file, binary, 12 KB')).toBeVisible();
  expect(screen.queryByRole('button')).toBeNull();
});
