import { screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import { firstChat, messageBox, openComposer, settle } from '../../testing/composer';
import { host } from '../../testing/host';
import { editorFeature } from '.';

const file = (path: string) => ({ kind: 'file', uri: `file:///repo/${path}`, path }) as const;
const selected = { ...file('src/a.ts'), lines: { start: 3, end: 9 } };
const page = { features: [editorFeature], handlers: { 'editor/active': () => selected } };

it('sends the selection along unless its chip is removed', async () => {
  const { user, send } = await openComposer(page);
  await user.click(await screen.findByRole('button', { name: 'Remove a.ts:3-9' }));
  await user.type(messageBox(), 'without{Enter}');
  await settle();
  await user.click(screen.getByRole('button', { name: 'Attach a.ts:3-9' }));
  await user.type(messageBox(), 'with{Enter}');
  expect(send.mock.calls.map(([message]) => message.attachments)).toEqual([[], [selected]]);
});

it('shows and sends no other file in a chat that is limited to one', async () => {
  const { user, send } = await openComposer({ ...page, status: { selection: { scope: file('src/a.ts') } } });
  await screen.findByRole('button', { name: 'Remove a.ts:3-9' });
  host.notify('editor/active', { attachment: file('b.ts') });
  expect(screen.queryByText('b.ts')).toBeNull();
  await user.type(messageBox(), 'Hi{Enter}');
  expect(send.mock.calls[0][0].attachments).toEqual([]);
});

it('remembers a removal across a reload, until another file becomes active', async () => {
  const { user, drafts, closePage } = await openComposer(page);
  await user.click(await screen.findByRole('button', { name: 'Remove a.ts:3-9' }));
  closePage();
  await openComposer({ ...page, drafts });
  expect(await screen.findByRole('button', { name: 'Attach a.ts:3-9' })).toBeVisible();

  host.notify('editor/active', {});
  host.notify('editor/active', { attachment: file('src/a.ts') });
  expect(screen.getByRole('button', { name: 'Attach a.ts' })).toBeVisible();

  host.notify('editor/active', { attachment: file('b.ts') });
  host.notify('editor/active', { attachment: file('src/a.ts') });
  expect(screen.getByRole('button', { name: 'Remove a.ts' })).toBeVisible();
  expect(drafts[firstChat].dismissedEditor).toBeUndefined();
});
