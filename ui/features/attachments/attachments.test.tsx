import { act, fireEvent, screen, waitFor } from '@testing-library/react';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { IMAGE_LIMITS } from '../../../shared/attachment-limits';
import { useChat } from '../../shell/chat-store';
import { returnToDraft } from '../../shell/draft-store';
import {
  chatStatus,
  environment,
  firstChat,
  messageBox,
  openComposer,
  secondChat,
  settle,
} from '../../testing/composer';
import { deferred } from '../../testing/deferred';
import { host } from '../../testing/host';
import { editorFeature } from '../editor';
import { attachmentsFeature } from '.';
import { fitImage } from './scale-image';

const file = (path: string) => ({ kind: 'file', uri: `file:///${path}`, path, isChosen: true });
const git = { kind: 'git', uri: 'attachment:git', path: 'Git', blob: 'a'.repeat(64) };
const chip = (name: string) => screen.findByRole('button', { name: `Remove ${name}` });
const chips = () => screen.queryAllByRole('button', { name: /^Remove / }).map((button) => button.ariaLabel!.slice(7));
const offer = (...paths: string[]) =>
  host.notify('attachments/offered', { targets: paths.map((path) => ({ uri: file(path).uri })) });

async function open({ handlers = {}, ...options } = {}) {
  const take = vi.fn(({ target }) =>
    target.uri ? file(target.uri.slice(8)) : target.source ? git : target.path === 'a.ts' ? file('a.ts') : undefined,
  );
  const page = await openComposer({
    features: [editorFeature, attachmentsFeature],
    handlers: {
      'editor/active': () => undefined,
      'attachments/take': take,
      'attachments/search': ({ query, among }) => ({
        matches: among === 'files' && 'src/a b.ts'.includes(query) ? [file('src/a b.ts')] : [],
      }),
      ...handlers,
    },
    ...options,
  });
  await screen.findByRole('button', { name: 'Attach' });
  await act(() => vi.dynamicImportSettled());
  return { ...page, take };
}

it('attaches what @ finds, and a source that is typed out, and sends them once', async () => {
  const { user, send } = await open();
  await user.keyboard('See @src');
  await screen.findByRole('option', { name: 'a b.ts, src/a b.ts' });
  fireEvent.keyDown(messageBox(), { key: 'Enter', isComposing: true });
  expect(messageBox()).toHaveValue('See @src');
  await user.keyboard('{Enter}and @git {Enter}');
  await waitFor(() => expect(send).toHaveBeenCalledOnce());
  expect(send.mock.calls[0][0]).toMatchObject({
    text: 'See @src/a b.ts and @git',
    attachments: [file('src/a b.ts'), git],
  });
  expect(chips()).toEqual([]);
});

it('attaches each open file for @tabs, and says so when there is none', async () => {
  const tabs = [];
  const search = ({ among }) => ({ matches: among === 'tabs' ? tabs : [] });
  const { user } = await open({ handlers: { 'attachments/search': search } });
  await user.keyboard('@tabs ');
  await screen.findAllByText(/No open tab holds/);
  tabs.push(file('b.ts'), file('a.ts'));
  await user.keyboard('@tabs ');
  await chip('a.ts');
  expect(chips()).toEqual(['b.ts', 'a.ts']);
});

it('answers an @ that was typed before the host was ready', async () => {
  const ready = deferred();
  const search = vi.fn(({ among }) => ({ matches: among === 'files' ? [file('a.ts')] : [] }));
  const handlers = { 'view/ready': () => ready.promise, 'attachments/search': search };
  const { user } = await openComposer({ features: [attachmentsFeature], handlers });
  const searched = vi.spyOn(attachmentsFeature.composerTriggers![0].searches!, 0);
  await user.paste('@a');
  await waitFor(() => expect(searched).toHaveBeenCalled());
  ready.resolve({ chat: { status: chatStatus(), draft: { text: '' } }, environment });
  expect(await screen.findByRole('option', { name: 'a.ts' })).toBeVisible();
});

it.each([
  'Why @git?{Enter}',
  'See (@Git). {Enter}',
  '请看@git。{Enter}',
  '@git{Control>}{Enter}',
  '@git{Shift>}{Enter}{/Shift}x{Enter}',
])('attaches the source that is typed out in %s', async (keys) => {
  const { user, send } = await open();
  await user.keyboard(keys);
  await waitFor(() => expect(send).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ attachments: [git] })));
});

it('attaches a path that is typed faster than any search, also with the Send button, and lets other words be', async () => {
  const { user, send } = await open({ handlers: { 'attachments/search': () => deferred().promise } });
  await user.keyboard('Ask @bob about @a.ts');
  await user.click(screen.getByRole('button', { name: 'Send' }));
  await waitFor(() => expect(send).toHaveBeenCalledOnce());
  expect(send.mock.lastCall[0].attachments).toEqual([file('a.ts')]);
});

it('never offers what an earlier search found once it no longer fits', async () => {
  const search = vi.fn(({ query, among }) =>
    query.length > 1 ? deferred().promise : { matches: among === 'files' ? [file('a.ts'), file('axe.ts')] : [] },
  );
  const { user } = await open({ handlers: { 'attachments/search': search } });
  await user.keyboard('@a');
  await screen.findByRole('option', { name: 'a.ts' });
  await user.keyboard('x{Enter}');
  expect(messageBox()).toHaveValue('@axe.ts ');
});

it('keeps suggesting while the workspace is listed, and after the focus was away for a moment', async () => {
  const answers = [{ matches: [], isGrowing: true }];
  const search = ({ among }) => (among === 'files' ? (answers.pop() ?? { matches: [file('a.ts')] }) : { matches: [] });
  const { user } = await open({ handlers: { 'attachments/search': search } });
  await user.paste('@a');
  await screen.findByRole('option', { name: 'a.ts' });
  act(() => messageBox().blur());
  expect(screen.queryByRole('listbox')).toBeNull();
  act(() => messageBox().focus());
  expect(await screen.findByRole('option', { name: 'a.ts' })).toBeVisible();
});

it('sends an image alone, but no other attachment', async () => {
  const picture = {
    kind: 'image',
    uri: 'attachment:x',
    path: 'shot.png',
    image: { blob: git.blob, mediaType: 'image/png', width: 32, height: 32 },
  };
  const { user, send, take } = await open({ drafts: { [firstChat]: { text: '', attachments: [git] } } });
  await user.keyboard('{Enter}');
  expect(send).not.toHaveBeenCalled();
  take.mockReturnValue(picture);
  offer('shot.png');
  await chip('shot.png');
  expect(screen.getByRole('button', { name: 'Send' })).toHaveAttribute('aria-disabled', 'false');
  await user.keyboard('{Enter}');
  expect(send).toHaveBeenCalledExactlyOnceWith({ chatId: firstChat, text: '@shot.png', attachments: [git, picture] });
});

it('attaches nothing for an address, or for pasted text', async () => {
  const { user, take } = await open();
  await user.keyboard('me@git ');
  await user.paste('@terminal ');
  await act(() => vi.dynamicImportSettled());
  expect(take).not.toHaveBeenCalled();
});

it('attaches from the + menu by keyboard', async () => {
  const { user } = await open();
  await user.click(screen.getByRole('button', { name: 'Attach' }));
  await user.type(await screen.findByRole('combobox'), 'a b');
  await waitFor(() => expect(screen.getAllByRole('option').at(-1)).toHaveTextContent('a b.ts'));
  await user.keyboard('{ArrowUp}{Enter}');
  await chip('a b.ts');
});

it('lists the agent’s tools from the + menu, and leaves the draft alone', async () => {
  const { user } = await open();
  const command = vi.fn();
  host.handle({ 'chat/command': command });
  await user.keyboard('Half a thought');
  await user.click(screen.getByRole('button', { name: 'Attach' }));
  await user.click(await screen.findByRole('option', { name: /^List the agent’s tools/ }));
  await waitFor(() => expect(command.mock.calls).toMatchObject([[{ chatId: firstChat, name: 'tools', text: '' }]]));
  expect(messageBox()).toHaveValue('Half a thought');
});

it('holds a message back for an attachment on its way, and keeps it when that is refused', async () => {
  const { user, send, take } = await open();
  const answer = deferred();
  take.mockReturnValue(answer.promise.then(() => Promise.reject(new Error('Nothing was captured.'))));
  await user.keyboard('Why? @terminal {Enter}');
  await waitFor(() => expect(take).toHaveBeenCalled());
  answer.resolve();
  expect(await screen.findByRole('alert')).toHaveTextContent('Nothing was captured.');
  await settle();
  expect(send).not.toHaveBeenCalled();
  expect(messageBox()).toHaveValue('Why? @terminal ');
});

it('keeps chips with their own chat, through a switch, a refused send and a reload', async () => {
  const { user, take, send, switchTo, drafts, closePage } = await open();
  const answer = deferred();
  take.mockReturnValueOnce(answer.promise);
  offer('a.ts');
  await waitFor(() => expect(take).toHaveBeenCalled());
  switchTo(secondChat);
  answer.resolve(file('a.ts'));
  await waitFor(() => expect(drafts[firstChat]?.attachments).toHaveLength(1));
  expect(chips()).toEqual([]);
  switchTo(firstChat);
  send.mockRejectedValue(new Error('No.'));
  await user.keyboard('Go{Enter}');
  await screen.findByRole('alert');
  closePage();
  const reloaded = await open({ drafts });
  await reloaded.user.click(await chip('a.ts'));
  expect([chips(), document.activeElement]).toEqual([[], messageBox()]);
});

it('takes each thing once, and ten at most', async () => {
  await open();
  offer('0', ...'0123456789x');
  expect(await screen.findByRole('alert')).toHaveTextContent('at most 10');
  expect(chips()).toEqual([...'0123456789']);
});

it('leaves the chips after a command, unless that sends a message', async () => {
  const { user, command } = await open({ drafts: { [firstChat]: { text: '', attachments: [git] } } });
  const slashCommands = [...environment.slashCommands, { name: 'plan', description: '', sendsText: true }];
  act(() => useChat.setState({ environment: { ...environment, slashCommands } }));
  await user.keyboard('/model small{Enter}/plan {Enter}');
  expect(chips()).toEqual(['Git']);
  await user.keyboard('/plan it{Enter}');
  expect([chips(), command.mock.lastCall[0].attachments]).toEqual([[], [git]]);
});

it('/detach removes one by name, or all with the active file', async () => {
  const drafts = { [firstChat]: { text: '', attachments: [git, file('src/a.ts')] } };
  await open({ drafts, handlers: { 'editor/active': () => file('open.ts') } });
  host.notify('attachments/detach', { name: 'b.ts' });
  expect(await screen.findByRole('alert')).toHaveTextContent('Nothing named b.ts');
  host.notify('attachments/detach', { name: '@git' });
  await waitFor(() => expect(chips()).toEqual(['open.ts', 'a.ts']));
  host.notify('attachments/detach', { name: '' });
  await waitFor(() => expect(chips()).toEqual([]));
});

it('gets the attachments of a queued or rewound message back, and shows the active file once', async () => {
  const active = { ...file('open.ts'), isChosen: undefined };
  const { user } = await open({
    status: { queue: [{ id: 'a', text: 'Later', steers: false, attachments: [git] }] },
    handlers: { 'chat/unqueue': () => 'Later', 'editor/active': () => active },
  });
  await user.click(await screen.findByRole('button', { name: 'Edit' }));
  act(() => returnToDraft(firstChat, { text: 'Old', attachments: [active] }));
  expect(chips()).toEqual(['open.ts', 'Git']);
});

it('fits an image of any size within what the host takes', () => {
  expect(fitImage({ width: 1, height: 9000 })).toEqual({
    drawn: { width: 1, height: 1568 },
    canvas: { width: 32, height: 1568 },
  });
  const side = fc.integer({ min: 1, max: 30_000 });
  const property = fc.property(side, side, (...sides) => {
    const { width, height } = fitImage({ width: sides[0], height: sides[1] }).canvas;
    expect(Math.max(width, height)).toBeLessThanOrEqual(IMAGE_LIMITS.longestSide);
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(IMAGE_LIMITS.shortestSide);
    expect(width * height).toBeLessThanOrEqual(IMAGE_LIMITS.pixels);
  });
  fc.assert(property, { seed: 6 });
});
