import { fireEvent, render, screen, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import type { Bundle } from '../../../../shared/bundles';
import type { BundleListing } from '../../../../shared/contract/bundles';
import { eventually } from '../../../../shared/testing/waiting';
import { firstChat } from '../../../testing/composer';
import { host } from '../../../testing/host';
import { BundlesDialog } from './bundles-dialog';

const user = userEvent.setup({ delay: null });
const press = async (name: string) => user.click(await screen.findByRole('button', { name }));

const old: Bundle = {
  name: 'kit',
  format: 'claude-plugin',
  source: { repository: 'ada/tools', commit: 'a'.repeat(40), subpath: 'kit' },
  server: 'api.github.com',
  digest: '1'.repeat(64),
  size: 2000,
  files: [{ path: 'agents/x.md', size: 2000, sha256: '' }],
  skills: Array.from({ length: 10 }, (_, index) => ({ name: `skill-${index}`, path: '' })),
  prompts: [],
  hooks: [],
  disabled: [{ kind: 'agent', path: 'agents/x.md', reason: 'Never run.' }],
  requirements: ['<b>git</b>\u202E'],
  diagnostics: ['No licence was found.'],
};
const next: Bundle = { ...old, source: { ...old.source, commit: 'b'.repeat(40) }, digest: '2'.repeat(64) };

function open(listing: BundleListing) {
  const cancel = vi.fn();
  host.handle({ 'bundles/list': () => listing, 'bundles/cancel': cancel });
  render(<BundlesDialog chatId={firstChat} close={() => {}} />);
  return { cancel };
}

const field = (label: string) =>
  [...document.querySelectorAll('vscode-textfield')].find((each) => each.label === label)!;

it('shows both pins and all the contents before an update, and keeps the review when it fails', async () => {
  const preview = vi.fn(() => ({ planId: 'plan', bundle: next, replaced: old }));
  const install = vi.fn().mockRejectedValueOnce(new Error('The disk is full.'));
  host.handle({ 'bundles/preview': preview, 'bundles/install': install });
  const listing = { bundles: [old] };
  open(listing);
  await press('Update kit');
  field('Commit').value = next.source.commit;
  fireEvent.input(field('Commit'));
  await press('Preview');

  const review = within(await screen.findByRole('alertdialog', { name: 'Update kit?' }));
  expect(preview).toHaveBeenCalledWith({ ...next.source, updates: 'kit' });
  const pins = [old, next].flatMap(({ source, digest }) => [`ada/tools@${source.commit}:kit`, digest]);
  const facts = ['Claude plugin', 'None found', '2 KB in 1 file', 'agents/x.md: Never run.', 'No licence was found.'];
  for (const text of [...pins, ...facts, 'and 2 more']) review.getByText(text);
  expect(review.getByRole('list', { name: 'Requirements' }).textContent).toBe('<b>git</b>U+202E');
  await press('All contents');
  await review.findByText('skill-9');
  review.getByText('agents/x.md (2 KB)');
  expect(install).not.toHaveBeenCalled();

  await press('Update');
  await review.findByText('The disk is full.');
  listing.bundles = [next];
  await press('Update');
  await screen.findByText('ada/tools/kit at bbbbbbb');
  await screen.findByText('Updated kit.');
  expect(install).toHaveBeenLastCalledWith({ planId: 'plan', replaces: { name: 'kit', digest: old.digest } });
  expect(screen.queryByRole('alertdialog')).toBeNull();
});

it('cannot be cancelled in appearance only, once a change has begun', async () => {
  let fail!: (error: Error) => void;
  host.handle({ 'bundles/uninstall': () => new Promise((_, reject) => (fail = reject)) });
  open({ bundles: [old] });
  await press('Uninstall kit');
  await press('Uninstall');
  await press('Cancel');
  await user.keyboard('{Escape}');
  await eventually(() => fail(new Error('Another window holds the lock.')));
  await eventually(() => expect(screen.getByRole('alertdialog').textContent).toContain('holds the lock.'));
});

it('ends a download when its form is closed', async () => {
  host.handle({ 'bundles/preview': () => new Promise(() => {}) });
  const { cancel } = open({ bundles: [] });
  await press('Install from GitHub…');
  await press('Preview');
  await press('Cancel');
  await eventually(() => expect(cancel).toHaveBeenCalledOnce());
});

it('offers to reset a damaged list', async () => {
  const listing: BundleListing = { bundles: [], problem: { kind: 'damaged', message: 'It is damaged.' } };
  host.handle({ 'bundles/reset': () => void delete listing.problem });
  open(listing);
  await press('Start over');
  await press('Set the list aside');
  await screen.findByText(/^No bundle is installed. A bundle/);
  expect(screen.queryByRole('alert')).toBeNull();
});
