import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { host } from '../../../testing/host';
import { CommitCard } from './commit-card';
import { FactsCard } from './facts-card';

const message = 'Subject\u200B\n\nBody';
const fileOf = (path: string, count: number) => ({
  path,
  action: 'create',
  added: count,
  removed: 0,
  hunks: [{ oldStart: 1, newStart: 1, lines: Array.from({ length: count }, (_, line) => `+${path} ${line + 1}`) }],
});
const diff = {
  proposal: 'a'.repeat(64),
  files: [{ ...fileOf('a', 1), omittedLines: 0 }],
  fileCount: 100,
  added: 32,
  removed: 0,
};
const data = { repository: 'ada/app', branch: 'work', parent: 'ab'.repeat(20), message, diff, notes: [], facts: {} };
const props = { chatId: crypto.randomUUID(), card: { kind: '', data } };

test.for([CommitCard, FactsCard])('a commit message keeps its lines, and shows what is invisible (%#)', (Card) => {
  render(<Card {...props} />);
  expect(screen.getByLabelText('Commit message').textContent).toBe('SubjectU+200B\n\nBody');
});

test('every file of a commit can be seen before it is allowed, and a cut is named', async () => {
  host.handle({ 'review/files': () => [fileOf('a', 1), fileOf('b', 31)] });
  render(<CommitCard {...props} />);
  expect(screen.getByText('99 more files')).toBeVisible();
  await userEvent.click(screen.getByText('Show more'));
  expect(await screen.findByLabelText('Changes to b')).toHaveTextContent(/b 30$/);
  expect(screen.getByText(/1 line not shown/)).toBeVisible();
});
